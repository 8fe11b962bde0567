import type { TokenView, View } from "../wire.ts";

const COLOURS = ["#62a8ff", "#ff7a70", "#5fd39a", "#c39bff", "#4fd6dc", "#ff92cf", "#c9d36a", "#b9c0cf"];
/** The side on which the server puts a player's new token. */
export const PARTY = "Party";
const orders = new WeakMap<View["tokens"], string[]>();

export interface SideLook {
  rank: number;
  colour: string;
  /** Neighbouring sides differ in shape as well as in colour. */
  round: boolean;
}

/** The players' sides come first, and those only the GM can see last, so that all screens agree. */
function sidesInOrder(tokens: TokenView[]): string[] {
  const rank = (token: TokenView) =>
    `${Number(token.hidden)}${Number(token.npc)}${Number(token.side !== PARTY)}${token.side}`;
  const ranked = tokens.map(rank).sort();
  // Foes who wait on a scene by themselves must not wear the party's colour.
  const absent = tokens.some(({ npc, hidden }) => !npc && !hidden) ? [] : [PARTY];
  return [...new Set([...absent, ...ranked.map((key) => key.slice(3))])];
}

export function sideLook(tokens: View["tokens"], side: string): SideLook {
  const order = orders.get(tokens) ?? sidesInOrder(Object.values(tokens).filter(({ prop }) => !prop));
  orders.set(tokens, order);
  const index = Math.max(0, order.indexOf(side));
  return { rank: index, colour: COLOURS[index % COLOURS.length] as string, round: index % 2 === 0 };
}

/** For lists: the players' side first, and by name within a side. */
export function bySide(tokens: View["tokens"]): [id: string, token: TokenView][] {
  const rank = ({ side }: TokenView) => sideLook(tokens, side).rank;
  return Object.entries(tokens).sort(
    ([, a], [, b]) => rank(a) - rank(b) || a.name.localeCompare(b.name, [], { numeric: true }),
  );
}
