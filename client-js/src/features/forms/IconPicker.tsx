import { Button } from "../../ui/Button.tsx";
import { inWords } from "../../ui/format.ts";
import { lazy } from "../../ui/lazy.tsx";
import { Popover } from "../../ui/Menu.tsx";
import type { ChoicesProps } from "./IconChoices.tsx";

export const IconChoices = lazy<ChoicesProps>(async () => (await import("./IconChoices.tsx")).IconChoices);

interface Props {
  /** With none, the rules choose. */
  value: string | null;
  onChange: (icon: string | null) => void;
}

export function IconPicker({ value, onChange }: Props) {
  const name = value ? inWords(value) : "Automatic";
  return (
    <div class="icon-field">
      <span aria-hidden="true">Icon</span>
      <Popover
        label="Icons"
        class="icon-popover"
        trigger={(props) => (
          <Button {...props} icon={value || undefined} aria-label={`Icon: ${name}`}>
            {name}
          </Button>
        )}
      >
        {(close) => (
          <IconChoices
            value={value || null}
            shelf="Powers"
            others={[[null, "Automatic"]]}
            onChoose={(icon) => {
              onChange(icon);
              close();
            }}
          />
        )}
      </Popover>
    </div>
  );
}
