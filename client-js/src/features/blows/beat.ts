import type { CardView } from "../../wire.ts";
import { type Change, type Manner, type Mark, marksOf } from "./marks.ts";
import { type Roll, rollsOf } from "./rolls.ts";

/** A blow, or as much of one as has happened since its last prompt, laid out in milliseconds at the usual pace. */
export interface Beat {
  card: CardView;
  manner: Manner;
  rolls: TimedRoll[];
  marks: Mark[];
  /** The attacker goes through with it. If not, it still waits for a defence, or was dealt by no one. */
  strikes: boolean;
  /** When it lands, misses or is left waiting. */
  impact: number;
}

export interface TimedRoll extends Roll {
  thrown: number;
}

export const TUMBLE_MS = 480;
const FIRST_ROLL_MS = 120;
const NEXT_ROLL_MS = 380;
const SWING_MS = 220;
const MOST_ROLLS = 4;

/** A card that was stored before cards told of their moves still has its tone and its damage. */
export const isBlow = ({ move, blows, kind, tone, target }: CardView) =>
  move !== null ||
  blows.length > 0 ||
  (kind === "action" && target !== null && (tone === "miss" || tone === "stopped"));

/** Null if there is nothing new to show. `before` is the card as the viewer last had it. */
export function beatOf(card: CardView, before: CardView | undefined, change: Change): Beat | null {
  if (!isBlow(card)) return null;
  const marks = marksOf(card, before, change);
  const untimed = rollsOf(card, before?.steps.length ?? 0, change.now).slice(0, MOST_ROLLS);
  const decided = card.tone !== "pending" && (!before || before.tone === "pending");
  if (before && !decided && !marks.length && !untimed.some(({ fresh }) => fresh)) return null;
  const early = untimed.filter(({ fresh, late }) => fresh && !late);
  const late = untimed.filter((roll) => roll.fresh && roll.late);
  const lastSettled = early.length ? FIRST_ROLL_MS + (early.length - 1) * NEXT_ROLL_MS + TUMBLE_MS : SWING_MS;
  const impact = lastSettled + SWING_MS;
  const thrown = (roll: Roll) =>
    roll.late ? impact + (late.indexOf(roll) * NEXT_ROLL_MS) / 2 : FIRST_ROLL_MS + early.indexOf(roll) * NEXT_ROLL_MS;
  return {
    card,
    manner: card.move?.manner ?? "strike",
    rolls: untimed.map((roll) => ({ ...roll, thrown: roll.fresh ? thrown(roll) : -Infinity })),
    marks,
    strikes: decided && card.kind === "action",
    impact,
  };
}

/** Those who take part. */
export function castOf({ card, marks }: Beat): string[] {
  return [...new Set([card.actor ?? [], card.target ?? [], marks.map(({ token }) => token)].flat())];
}
