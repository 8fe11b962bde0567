import { compareNames } from "../ui/format.ts";
import type { TokenView, View } from "../wire.ts";

export const SIDE_COLOURS: Record<NonNullable<TokenView["colour"]>, string> = {
  blue: "#62a8ff",
  red: "#ff7a70",
  green: "#5fd39a",
  violet: "#c39bff",
  teal: "#4fd6dc",
  pink: "#ff92cf",
  olive: "#c9d36a",
  silver: "#b9c0cf",
  orange: "#ffa24f",
  gold: "#ffdd6b",
  white: "#f4f1ea",
  sand: "#cbb894",
};
const AUTOMATIC = Object.values(SIDE_COLOURS).slice(0, -1);
/** The side on which the server puts a player's new token. */
export const PARTY = "Party";
/** And any other. */
export const FOES = "Foes";
/** Bystanders take none of the fighting sides' colours, and come last. */
export const NEUTRAL = "Neutral";
const known = new WeakMap<View["tokens"], Map<string, SideLook>>();

type Member = Pick<TokenView, "side" | "hidden" | "npc" | "colour">;

interface SideLook {
  rank: number;
  colour: string;
  /** Neighbouring sides differ in shape as well as in colour. */
  round: boolean;
}

/** The players' sides come first, and those only the GM can see last, so that all screens agree. */
function sidesInOrder(tokens: Member[]): string[] {
  const rank = (token: Member) =>
    `${Number(token.side === NEUTRAL)}${Number(token.hidden)}${Number(token.npc)}${Number(token.side !== PARTY)}${token.side}`;
  const ranked = tokens.map(rank).sort();
  // Foes who wait on a scene by themselves must not wear the party's colour.
  const absent = tokens.some(({ npc, hidden }) => !npc && !hidden) ? [] : [PARTY];
  return [...new Set([...absent, ...ranked.map((key) => key.slice(4))])];
}

/** A side with no colour of the GM's choosing has that of its rank or, if another side was given that, the next. */
function looksOf(tokens: Member[]): Map<string, SideLook> {
  const chosen = new Map(tokens.flatMap(({ side, colour }) => (colour ? [[side, SIDE_COLOURS[colour]] as const] : [])));
  const taken = new Set(chosen.values());
  return new Map(
    sidesInOrder(tokens).map((side, rank) => {
      const free = AUTOMATIC.slice(rank).find((each) => !taken.has(each)) ?? AUTOMATIC[rank % AUTOMATIC.length];
      const colour = chosen.get(side) ?? (side === NEUTRAL ? SIDE_COLOURS.sand : (free as string));
      taken.add(colour);
      return [side, { rank, colour, round: rank % 2 === 0 || side === NEUTRAL }];
    }),
  );
}

export function sideLook(tokens: View["tokens"], side: string): SideLook {
  const looks = known.get(tokens) ?? looksOf(Object.values(tokens).filter(({ prop }) => !prop));
  known.set(tokens, looks);
  return looks.get(side) ?? { rank: 0, colour: side === NEUTRAL ? SIDE_COLOURS.sand : SIDE_COLOURS.blue, round: true };
}

/** The colour that a side has, or would have once it had a token. */
export function colourToCome(tokens: View["tokens"], side: string): string {
  const fighters: Member[] = Object.values(tokens).filter(({ prop }) => !prop);
  const newcomer = fighters.some((each) => each.side === side)
    ? []
    : [{ side, hidden: false, npc: side !== PARTY, colour: null }];
  return (looksOf([...fighters, ...newcomer]).get(side) as SideLook).colour;
}

/** A figure for each side, such as its score, with the side's look. The players' side comes first. */
export function sidesRanked(tokens: View["tokens"], figures: Record<string, number>) {
  return Object.entries(figures)
    .map(([side, figure]) => ({ side, figure, ...sideLook(tokens, side) }))
    .sort((a, b) => a.rank - b.rank);
}

/** For lists: the players' side first, and by name within a side. */
export function bySide(tokens: View["tokens"]): [id: string, token: TokenView][] {
  const rank = ({ side }: TokenView) => sideLook(tokens, side).rank;
  return Object.entries(tokens).sort(([, a], [, b]) => rank(a) - rank(b) || compareNames(a.name, b.name));
}
