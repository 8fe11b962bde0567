import { badgesOf } from "../../board/describeToken.ts";
import { inWords } from "../../ui/format.ts";
import type { BlowView, CardView, MoveView, TokenView, View } from "../../wire.ts";

export type Manner = MoveView["manner"];
export type Fate = "miss" | "stopped" | "soaked" | "touched" | "helped" | "hit" | "critical" | "out";

/** What became of one fighter. */
export interface Mark {
  token: string;
  fate: Fate;
  /** "−7", "Miss" */
  text: string;
  /** "Left arm" */
  place: string;
  /** "Critical", "Prone", "Unconscious" */
  tags: string[];
  /** Of the body outline. */
  parts: string[];
}

export interface Change {
  was: View["tokens"];
  now: View["tokens"];
}

const MOST_TAGS = 2;
const LOCATIONS: Record<string, string[]> = { torso: ["chest", "abdomen"] };

export const harms = ({ fate }: Mark) => fate === "hit" || fate === "critical" || fate === "out";

function gained(was: TokenView | undefined, now: TokenView): string[] {
  const had = new Set(was && badgesOf(was).map(({ label }) => label));
  return was ? badgesOf(now).flatMap(({ label }) => (had.has(label) ? [] : label)) : [];
}

/** A card that was stored before blows had words has only the id of its chart's row. */
export const harmOf = ({ words, damage }: BlowView) => words || inWords(String(damage));

function damageOf(blows: BlowView[]): string {
  const harmful = blows.filter(({ harmless }) => !harmless);
  const points = harmful.map(({ damage }) => damage).filter((damage) => typeof damage === "number");
  if (points.length) return `−${points.reduce((sum, each) => sum + each)}`;
  const last = harmful.at(-1);
  return last ? harmOf(last) : "No harm";
}

/** The rules call an animal's forelegs arms. */
export function placeOn({ body }: TokenView, location: string): string {
  return inWords(body === "animal" ? location.replace(/-leg$/, "-hind-leg").replace(/-arm$/, "-foreleg") : location);
}

/** For a move that worked and did no damage. */
function feat(manner: Manner, { was, now }: Change, token: string): string {
  const [before, after] = [was[token], now[token]];
  const held = Object.values(now).some(({ holds }) => holds.some(({ on }) => on === token));
  if (manner === "escape") return held ? "Slipping" : "Free";
  if (manner === "throw") return after?.posture === "prone" ? "Thrown" : "Shoved";
  if (manner === "hold") return held ? "Seized" : "Caught";
  if (manner === "aid") return before && after && after.health > before.health ? "Healed" : "Helped";
  return "Hit";
}

function markOf(token: string, tone: CardView["tone"], blows: BlowView[], manner: Manner, change: Change): Mark | null {
  const [was, now] = [change.was[token], change.now[token]];
  if (!now) return null;
  const harmful = blows.filter(({ harmless }) => !harmless);
  const places = [...new Set(blows.flatMap(({ location }) => location ?? []))];
  const parts = blows.flatMap(({ location, part }) => LOCATIONS[location ?? ""] ?? location ?? part ?? []);
  const mark = { token, place: places.length === 1 ? placeOn(now, places[0] as string) : "", parts };
  const [critical, tags] = [harmful.some((blow) => blow.critical) ? ["Critical"] : [], gained(was, now)];
  // A card that is read back from the log has no `was`, and only its tone tells of a knock-out.
  if (now.out && (was ? !was.out : tone === "out") && (harmful.length || tone === "out"))
    return { ...mark, fate: "out", text: harmful.length ? damageOf(blows) : "Out", tags: [...critical, now.out] };
  if (harmful.length) {
    const fate = critical.length ? "critical" : "hit";
    return { ...mark, fate, text: damageOf(blows), tags: [...critical, ...tags].slice(0, MOST_TAGS) };
  }
  if (blows.length && manner !== "hold" && manner !== "throw")
    return { ...mark, fate: "soaked", text: damageOf(blows), tags: tags.slice(0, MOST_TAGS) };
  if (tone === "miss")
    return { ...mark, fate: "miss", text: manner === "aid" || manner === "escape" ? "Failed" : "Miss", tags: [] };
  if (tone === "stopped") return { ...mark, fate: "stopped", text: "Stopped", tags: [] };
  const [fate, plain] = [manner === "aid" ? "helped" : "touched", feat(manner, change, token)] as const;
  const text = plain === "Hit" || plain === "Helped" ? (tags.shift() ?? plain) : plain;
  return { ...mark, fate, text, tags: tags.slice(0, MOST_TAGS) };
}

/** What has become of each fighter on a card since `before`, which is the card as it stood at a prompt. */
export function marksOf(card: CardView, before: CardView | undefined, change: Change): Mark[] {
  const manner = card.move?.manner ?? "strike";
  const blows = card.blows.slice(before?.blows.length ?? 0);
  const tones = new Map<string, CardView["tone"]>();
  const subject = manner === "escape" ? card.actor : (card.target ?? (manner === "aid" ? card.actor : null));
  // The tone of a power's card is that of its use. How each fighter fared is in their row.
  const inRows = manner === "area" || (card.rows.length > 0 && (manner === "bolt" || manner === "aid"));
  const decided = card.tone !== "pending" && (!before || before.tone === "pending");
  if (subject && decided && !inRows && card.kind === "action") tones.set(subject, card.tone);
  for (const { token, tone } of card.rows)
    if (tone !== "pending" && !before?.rows.some((row) => row.token === token && row.tone !== "pending"))
      tones.set(token, tone);
  // Whoever counters is not the one who is struck.
  if (
    subject &&
    tones.has(subject) &&
    blows.length &&
    blows.every(({ token }) => token === card.actor && token !== subject)
  )
    tones.set(subject, "stopped");
  for (const { token } of blows) if (!tones.has(token)) tones.set(token, card.tone === "out" ? "out" : "hit");
  return [...tones].flatMap(([token, tone]) => {
    const taken = blows.filter((blow) => blow.token === token);
    return markOf(token, tone, taken, manner, change) ?? [];
  });
}
