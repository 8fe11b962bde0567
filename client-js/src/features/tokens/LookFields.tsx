import { Shapes } from "lucide-preact";
import { colourToCome, SIDE_COLOURS } from "../../board/sides.ts";
import { useTable } from "../../store/table.ts";
import { Button } from "../../ui/Button.tsx";
import { inWords } from "../../ui/format.ts";
import { Popover } from "../../ui/Menu.tsx";
import type { SidePaint } from "../../wire.ts";
import { IconChoices } from "../forms/IconPicker.tsx";
import { INITIALS } from "./Avatar.tsx";
import "./LookFields.css";

interface IconProps {
  value: string | null;
  onChange: (icon: string | null) => void;
}

export function TokenIconButton({ value, onChange }: IconProps) {
  return (
    <Popover
      label="Icons"
      class="icon-popover"
      trigger={(props) => (
        <Button {...props} small icon={Shapes}>
          Pick an icon
        </Button>
      )}
    >
      {(close) => (
        <IconChoices
          value={value}
          shelf="People"
          others={[
            [null, "By name"],
            [INITIALS, "Initials"],
          ]}
          onChoose={(icon) => {
            onChange(icon);
            close();
          }}
        />
      )}
    </Popover>
  );
}

/** For the GM: a swatch that changes the colour of a whole side, at once. */
export function SideColour({ side }: { side: string }) {
  const store = useTable();
  const chosen = store.view.gm?.side_colours ?? {};
  const now = Object.hasOwn(chosen, side) ? chosen[side] : undefined;
  const paint = (colour: SidePaint["colour"], close: () => void) => () => {
    store.send({ type: "side.paint", side, colour });
    close();
  };
  return (
    <Popover
      label={`Colours for ${side}`}
      trigger={(props) => (
        <button
          {...props}
          type="button"
          class="side-swatch"
          style={{ "--side": now ? SIDE_COLOURS[now] : colourToCome(store.tokens, side) }}
          aria-label={`Colour of ${side}: ${now ?? "automatic"}`}
          title={`The colour of ${side}`}
        />
      )}
    >
      {(close) => (
        <div class="side-swatches">
          {Object.entries(SIDE_COLOURS).map(([name, colour]) => (
            <button
              key={name}
              type="button"
              class="side-swatch"
              style={{ "--side": colour }}
              aria-label={inWords(name)}
              aria-pressed={name === now}
              title={inWords(name)}
              onClick={paint(name as SidePaint["colour"], close)}
            />
          ))}
          <Button small variant="quiet" aria-pressed={!now} onClick={paint(null, close)}>
            Automatic
          </Button>
        </div>
      )}
    </Popover>
  );
}

export function SideColours() {
  const sides = new Set(Object.values(useTable().tokens).flatMap(({ side, prop }) => (prop ? [] : side)));
  if (!sides.size) return null;
  return (
    <>
      <h3 class="eyebrow">Colours of the sides</h3>
      <ul class="side-list">
        {[...sides].sort().map((side) => (
          <li key={side} class="row">
            <SideColour side={side} />
            <span class="truncate">{side}</span>
          </li>
        ))}
      </ul>
    </>
  );
}
