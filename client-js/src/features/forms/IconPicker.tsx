import { Button } from "../../ui/Button.tsx";
import { inWords } from "../../ui/format.ts";
import { Icon, PICKABLE_ICONS } from "../../ui/Icon.tsx";
import { ARROWS } from "../../ui/keys.ts";
import { Popover } from "../../ui/Menu.tsx";

interface Props {
  /** With none, the rules choose. */
  value: string | null;
  onChange: (icon: string | null) => void;
}

/** Arrow keys go to the neighbour on the screen, however many fit a row. */
function steer(event: KeyboardEvent): void {
  const step = ARROWS[event.key];
  if (!step) return;
  event.preventDefault();
  const { x, y, width, height } = (event.target as Element).getBoundingClientRect();
  const [across, down] = step;
  const next = document.elementFromPoint(x + width / 2 + across * (width / 2 + 9), y + height * (0.5 + down));
  next?.closest<HTMLElement>(".icon-choices > .button")?.focus();
}

export function IconPicker({ value, onChange }: Props) {
  const name = value ? inWords(value) : "Automatic";
  return (
    <div class="icon-field">
      <span aria-hidden="true">Icon</span>
      <Popover
        label="Icons"
        trigger={(props) => (
          <Button {...props} icon={value || undefined} aria-label={`Icon: ${name}`}>
            {name}
          </Button>
        )}
      >
        {(close) => {
          const choice = (icon: string | null) => ({
            variant: "quiet" as const,
            "aria-pressed": icon === (value || null),
            onKeyDown: steer,
            onClick: () => {
              onChange(icon);
              close();
            },
          });
          return (
            <div class="icon-choices">
              <Button {...choice(null)}>Automatic</Button>
              {PICKABLE_ICONS.map((icon) => (
                <Button key={icon} {...choice(icon)} aria-label={inWords(icon)} title={inWords(icon)}>
                  <Icon icon={icon} size={22} />
                </Button>
              ))}
            </div>
          );
        }}
      </Popover>
    </div>
  );
}
