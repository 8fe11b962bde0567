export const ROWS = ["top", "middle", "bottom"] as const;
export const COLUMNS = ["left", "centre", "right"] as const;

export type Place = `${(typeof ROWS)[number]}-${(typeof COLUMNS)[number]}`;
const PLACES = ROWS.flatMap((row) => COLUMNS.map((column): Place => `${row}-${column}`));

/** In the order in which those that share a place are stacked. */
export const PARTS = {
  fighters: { title: "Fighters", usual: "top-centre", hint: "The two of the latest clash, and the clock" },
  score: { title: "Score", usual: "top-centre", hint: "In a bout" },
  chance: { title: "Chance of victory", usual: "top-centre", hint: "While the GM shows it" },
  order: { title: "Turn order", usual: "middle-left", hint: "" },
  tape: { title: "Tale of the tape", usual: "middle-centre", hint: "As a fight opens" },
  winner: { title: "Winner", usual: "middle-centre", hint: "As it ends" },
  notes: { title: "Notes", usual: "bottom-centre", hint: "Rounds, moves, rulings and rolls" },
  blow: { title: "The blow", usual: "bottom-centre", hint: "The move, the dice and the result" },
} as const satisfies Record<string, { title: string; usual: Place; hint: string }>;

export type Part = keyof typeof PARTS;
export const PART_IDS = Object.keys(PARTS) as Part[];

export interface Layout {
  places: Record<Part, Place | "off">;
  sound: boolean;
}

/** The fighters' bar is as wide as the picture. */
export const placesFor = (part: Part): Place[] => (part === "fighters" ? ["top-centre", "bottom-centre"] : PLACES);

const SWITCH: Record<string, boolean> = { "": true, on: true, off: false };

/** From the query of the overlay's address. Whatever cannot be read is left as usual, and named in `problems`. */
export function readLayout(query: string): { layout: Layout; problems: string[] } {
  const places = Object.fromEntries(PART_IDS.map((part) => [part, PARTS[part].usual])) as Layout["places"];
  const [layout, problems] = [{ places, sound: false }, [] as string[]];
  for (const [typedName, typed] of new URLSearchParams(query)) {
    const [name, value] = [typedName.toLowerCase(), typed.trim().toLowerCase().replace("center", "centre")];
    const part = PART_IDS.find((each) => each === name);
    if (part) {
      const place = [...placesFor(part), "off" as const].find((each) => each === value);
      if (place) places[part] = place;
      else problems.push(`“${name}” cannot be “${typed}”. Use off, or one of ${placesFor(part).join(", ")}.`);
    } else if (name === "sound") {
      if (Object.hasOwn(SWITCH, value)) layout.sound = SWITCH[value] as boolean;
      else problems.push(`“sound” cannot be “${typed}”. Use on or off.`);
    } else if (name !== "overlay")
      problems.push(`There is no part “${typedName}”. Use ${PART_IDS.join(", ")} or sound.`);
  }
  return { layout, problems };
}

/** What follows `?overlay` in the address. Only what is not as usual is in it. */
export function queryOf({ places, sound }: Layout): string {
  const moved = PART_IDS.filter((part) => places[part] !== PARTS[part].usual);
  return moved.map((part) => `&${part}=${places[part]}`).join("") + (sound ? "&sound=on" : "");
}
