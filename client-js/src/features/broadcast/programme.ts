import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { playbackOf, tokensAsShown } from "../../store/playback.ts";
import { speaker } from "../../store/sound.ts";
import { useTable } from "../../store/table.ts";
import { reducedMotion } from "../../ui/reducedMotion.ts";
import type { CardView, CombatView, View } from "../../wire.ts";
import { type Beat, beatOf, isBlow } from "../blows/beat.ts";
import { type Showing, useReel } from "../blows/reel.ts";
import { FANFARE, play, sound } from "../blows/sounds.ts";

/** What is on air. It runs a little behind the table, so that nothing tells a result before its dice do. */
export interface Programme {
  tokens: View["tokens"];
  /** It outlasts the combat until the last blow has been read. */
  combat: CombatView | null;
  /** A blow has yet to land. */
  suspense: boolean;
  blow: Showing | null;
  /** That one has. */
  landed: boolean;
  notes: CardView[];
  /** The card that began the combat, while its tale of the tape is up. */
  opening: CardView | null;
  /** The card that ended it, while its winner is up. */
  ending: CardView | null;
  /** The tokens of the combat, or of the last one. */
  fought: string[];
}

const READ_MS = 1300;
const READ_A_LETTER_MS = 24;
const LONGEST_READ_MS = 4500;
const SHORTEST_READ_MS = 1500;
const PROMPT_MS = 400;
const MOST_LAG_MS = 7000;
const TAPE_MS = 9000;
const WINNER_MS = 12_000;
const NOTE_MS = 10_000;
/** With no fight on, the picture is soon left clear. */
const PEACE_MS = 15_000;
const MOST_NOTES = 2;
const NOTED: CardView["kind"][] = ["action", "ruling", "note", "roll"];
/** A blow that is read back from the log is shown as it ended. */
const AT_ONCE = 1e6;

function timeToRead({ card, marks }: Beat): number {
  if (!marks.length && card.tone === "pending") return PROMPT_MS;
  const letters = [card.text, ...card.lines, ...card.rows.map(({ text }) => text)].join("").length;
  return Math.max(SHORTEST_READ_MS, Math.min(LONGEST_READ_MS, READ_MS + letters * READ_A_LETTER_MS));
}

/** Whether `id` has been given for less than so long. */
function useSpell(id: string | undefined, lasts: number): boolean {
  const [over, setOver] = useState<string>();
  useEffect(() => {
    if (!id) return;
    const timer = setTimeout(() => setOver(id), lasts);
    return () => clearTimeout(timer);
  }, [id]);
  return id !== undefined && id !== over;
}

/** With `held`, for a preview, the tale of the tape and the winner stay up. */
export function useProgramme(withSound: boolean, held: boolean): Programme {
  const store = useTable();
  const audible = useRef(withSound);
  audible.current = withSound;
  const output = () => (audible.current ? speaker() : null);
  const reel = useReel(store, {
    hold: timeToRead,
    hurried: SHORTEST_READ_MS,
    mostLag: MOST_LAG_MS,
    onBegin: ({ beat, rate }) => {
      const to = output();
      if (to) sound(to, beat, rate, reducedMotion());
    },
  });
  const { log } = store;
  const [busy, showing, [unlanded]] = [reel.busy.value, reel.showing.value, playbackOf(store).unlanded.value];
  const lastCombat = useRef(store.combat);
  lastCombat.current = unlanded?.was.combat ?? store.combat ?? (busy ? lastCombat.current : null);
  const fought = useRef<string[]>([]);
  if (store.combat) fought.current = store.combat.order.map(({ token }) => token);

  const turning = log.findLastIndex(({ tone }) => tone === "begin" || tone === "end");
  const since = log.slice(turning + 1);
  const latest = since.findLast(isBlow);
  const readBack = useMemo((): Showing | null => {
    const beat = latest && beatOf(latest, undefined, { was: {}, now: store.tokens });
    return beat ? { key: -1, beat, rate: AT_ONCE } : null;
  }, [latest]);
  const blow = showing && (busy || showing.beat.card === latest) ? showing : readBack;

  const told = log.findIndex(({ id }) => id === blow?.beat.card.id);
  const later = log.slice(told < 0 ? Math.max(0, turning) : told + 1);
  const untilNextBlow = later.slice(0, later.some(isBlow) ? later.findIndex(isBlow) : undefined);
  const notes = untilNextBlow.filter(({ kind, tone }) => NOTED.includes(kind) && tone !== "begin" && tone !== "end");

  const card = log[turning];
  // A fight that had ended before the page was opened is no news.
  const [stale] = useState(held ? undefined : card?.id);
  const opening = card?.tone === "begin" && store.combat && !latest && !busy ? card : undefined;
  const ending = card?.tone === "end" && !store.combat && card.id !== stale && !busy ? card : undefined;
  const [tapeUp, winnerUp] = [useSpell(opening?.id, TAPE_MS) || held, useSpell(ending?.id, WINNER_MS) || held];
  const notesUp = useSpell(notes.at(-1)?.id, NOTE_MS) || held;
  const blowUp = useSpell(lastCombat.current ? undefined : blow?.beat.card.id, PEACE_MS) || lastCombat.current !== null;
  useEffect(() => {
    const to = ending?.winner ? output() : null;
    if (to) play(to, FANFARE);
  }, [ending?.id]);
  return {
    tokens: tokensAsShown(store),
    combat: lastCombat.current,
    suspense: unlanded !== undefined,
    blow: blowUp ? blow : null,
    landed: reel.landed.value,
    fought: fought.current,
    notes: reel.landed.value && notesUp && !(tapeUp && opening) ? notes.slice(-MOST_NOTES) : [],
    opening: (tapeUp && opening) || null,
    ending: (winnerUp && ending) || null,
  };
}
