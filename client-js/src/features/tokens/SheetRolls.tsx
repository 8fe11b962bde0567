import { Lock, Minus, Plus, RotateCw, X } from "lucide-preact";
import { createContext } from "preact";
import { useContext, useState } from "preact/hooks";
import { useTable } from "../../store/table.ts";
import { Button } from "../../ui/Button.tsx";
import { sentence, signed } from "../../ui/format.ts";
import type { SheetLine, SheetPart, SheetRoll } from "../../wire.ts";

type Way = NonNullable<SheetPart["way"]>;
const WAYS: [Way, string][] = [
  ["under", "Under"],
  ["over", "Over"],
  ["plus", "Add"],
];

interface Rolled {
  label: string;
  part: SheetPart;
  card: string;
}

/** Rolls a token's numbers, and keeps the latest. A modifier is for that number alone, but privacy lasts. */
export function useRolling(token: string) {
  const store = useTable();
  const [last, setLast] = useState<Rolled | null>(null);
  const [options, setOptions] = useState<Pick<SheetRoll, "modifier" | "way" | "private">>({});
  const roll = async (label: string, part: SheetPart) => {
    const used = part.roll === last?.part.roll ? options : { private: options.private ?? false };
    setOptions(used);
    const done = await store.send({ type: "sheet.roll", token, roll: part.roll ?? "", ...used });
    if (done?.created) setLast({ label, part, card: done.created });
  };
  return { last, roll, options, setOptions, dismiss: () => setLast(null) };
}

type Rolling = ReturnType<typeof useRolling>;

/** Null where a sheet is only read. */
export const Rolls = createContext<Rolling | null>(null);

/** A line's value, in which each number that can be rolled is a button. */
export function Value({ line: { label, parts } }: { line: SheetLine }) {
  const rolling = useContext(Rolls);
  return (
    <>
      {parts.map((part, index) =>
        part.roll && rolling ? (
          <button
            type="button"
            key={index}
            class={`sheet-roll ${part.roll === rolling.last?.part.roll ? "rolled" : ""}`}
            aria-label={`Roll ${label} ${part.text}`}
            title={part.how}
            onClick={() => rolling.roll(label, part)}
          >
            {part.text}
          </button>
        ) : index ? (
          part.text
        ) : (
          sentence(part.text)
        ),
      )}
    </>
  );
}

/** The latest roll, since on a phone the sheet covers the log. */
export function RollTray({ rolling: { last, roll, options, setOptions, dismiss } }: { rolling: Rolling }) {
  const store = useTable();
  const card = store.log.find(({ id }) => id === last?.card);
  const [rolled] = card?.rolls ?? [];
  const { modifier = 0 } = options;
  // A hundred-sided roll is modified in fives.
  const step = last?.part.how.includes("d100") ? 5 : 1;
  const nudge = (by: number) => () => setOptions({ ...options, modifier: modifier + by });
  return (
    <div class={last ? "roll-tray" : "visually-hidden"}>
      <div class="row" role="status">
        {last && (
          <>
            <b key={last.card} class={`roll-total tone-${card?.tone}`}>
              {rolled?.total}
            </b>
            <p class="grow">
              <b>{sentence(last.label)}</b>{" "}
              <span class="muted small">
                {rolled?.formula}
                {rolled && rolled.working !== String(rolled.total) && ` = ${rolled.working}`}
                {card?.privacy === "gm" && ", in private"}
              </span>
              <span class="roll-verdict">{card?.lines[0]}</span>
            </p>
            <Button variant="quiet" class="square" icon={X} aria-label="Put the dice away" onClick={dismiss} />
          </>
        )}
      </div>
      {last && (
        <div class="row roll-options">
          <fieldset class="row" aria-label="Modifier">
            <Button small class="square" icon={Minus} aria-label="Harder" onClick={nudge(-step)} />
            <output>{signed(modifier)}</output>
            <Button small class="square" icon={Plus} aria-label="Easier" onClick={nudge(step)} />
          </fieldset>
          {last.part.way && (
            <select
              aria-label="How to roll it"
              value={options.way ?? last.part.way}
              onChange={({ currentTarget }) => setOptions({ ...options, way: currentTarget.value as Way })}
            >
              {WAYS.map(([way, words]) => (
                <option key={way} value={way}>
                  {words}
                </option>
              ))}
            </select>
          )}
          <Button
            small
            class="square"
            icon={Lock}
            aria-label="Roll in private"
            title="Only you and the GM see the roll"
            aria-pressed={options.private ?? false}
            onClick={() => setOptions({ ...options, private: !options.private })}
          />
          <Button small variant="primary" icon={RotateCw} onClick={() => roll(last.label, last.part)}>
            Again
          </Button>
        </div>
      )}
    </div>
  );
}
