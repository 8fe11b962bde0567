import { useState } from "preact/hooks";
import art from "../../ui/art.json";
import { Button } from "../../ui/Button.tsx";
import { inWords } from "../../ui/format.ts";
import { Icon } from "../../ui/Icon.tsx";
import { ARROWS } from "../../ui/keys.ts";
import { Segments } from "../../ui/Segments.tsx";

/** The server's own words for what powers and effects do, and for the objects that the board draws from above. */
const SYMBOLS = `bolt blast fire smoke lightning ice web poison bless curse ward haste slow sleep blind stun fear rage
  sick hold heal aid morale shield aim skull punch kick strangle shoot spray`;
const PROPS = "crate barrel table chair bed chest sandbags wall barrier pillar car truck cart tree bush boulder";

const words = (lines: string[]) => [...new Set(lines.join(" ").split(/\s+/))];
const SHELVES = {
  People: words(art.People),
  Beasts: words(art.Beasts),
  Monsters: words(art.Monsters),
  Weapons: words(art.Weapons),
  Powers: words([SYMBOLS, ...art.Powers, ...art.States]),
  Things: words([PROPS, ...art.Things]),
};
export type Shelf = keyof typeof SHELVES;
const NAMES = Object.keys(SHELVES) as Shelf[];
const MOST_FOUND = 60;

/** Arrow keys go to the neighbour on the screen, however many fit a row. */
function steer(event: KeyboardEvent): void {
  const step = ARROWS[event.key];
  if (!step) return;
  event.preventDefault();
  const here = event.target as HTMLElement;
  const all = [...(here.parentElement?.children ?? [])] as HTMLElement[];
  const across = all.filter(({ offsetTop }) => offsetTop === all[0]?.offsetTop).length;
  all[all.indexOf(here) + step[0] + step[1] * across]?.focus();
}

const focusUnlessTouch = (input: HTMLInputElement | null) => {
  if (matchMedia("(pointer: fine)").matches) input?.focus({ preventScroll: true });
};

export interface ChoicesProps {
  value: string | null;
  /** The one to open on, unless `value` is on another. */
  shelf: Shelf;
  /** What there is besides icons, by its value. */
  others: [value: string | null, label: string][];
  onChoose: (icon: string | null) => void;
}

export function IconChoices({ value, shelf: usual, others, onChoose }: ChoicesProps) {
  const [shelf, setShelf] = useState(NAMES.find((name) => SHELVES[name].includes(value ?? "")) ?? usual);
  const [search, setSearch] = useState("");
  const sought = search.toLowerCase().match(/[a-z0-9]+/g);
  const icons = sought
    ? words(Object.values(SHELVES).flat())
        .filter((icon) => sought.every((word) => icon.includes(word)))
        .slice(0, MOST_FOUND)
    : SHELVES[shelf];
  const choice = (icon: string | null) => ({
    variant: "quiet" as const,
    "aria-pressed": icon === value,
    onClick: () => onChoose(icon),
  });
  return (
    <div class="icon-shelves">
      <div class="row">
        <input
          ref={focusUnlessTouch}
          class="grow"
          type="search"
          aria-label="Find an icon"
          placeholder="Find an icon"
          value={search}
          onInput={(event) => setSearch(event.currentTarget.value)}
          onKeyDown={(event) => {
            if (event.key !== "Enter") return;
            event.preventDefault();
            if (sought && icons[0]) onChoose(icons[0]);
          }}
        />
        {others.map(([other, label]) => (
          <Button small key={label} {...choice(other)}>
            {label}
          </Button>
        ))}
      </div>
      <Segments
        label="Kind of icon"
        options={NAMES.map((name) => [name, name] as const)}
        value={sought ? "" : shelf}
        onChange={(name) => {
          setShelf(name as Shelf);
          setSearch("");
        }}
      />
      <div class="icon-choices" key={shelf}>
        {icons.map((icon) => (
          <Button key={icon} {...choice(icon)} aria-label={inWords(icon)} title={inWords(icon)} onKeyDown={steer}>
            <Icon icon={icon} size={30} />
          </Button>
        ))}
        {!icons.length && <p class="muted small">No icon has that in its name.</p>}
      </div>
    </div>
  );
}
