import { batch, effect, signal, untracked } from "@preact/signals";
import { useEffect, useMemo } from "preact/hooks";
import { playbackOf, type Unlanded } from "../../store/playback.ts";
import type { TableStore } from "../../store/table.ts";
import { reducedMotion } from "../../ui/reducedMotion.ts";
import type { CardView, View } from "../../wire.ts";
import { type Beat, beatOf } from "./beat.ts";

export interface Showing {
  key: number;
  beat: Beat;
  /** How many times faster than usual it plays, to catch up. */
  rate: number;
}

interface Pace {
  /** How long a result is held. */
  hold: (beat: Beat, rate: number) => number;
  /** No longer than this, if another blow is waiting. */
  hurried?: number;
  /** How far it may fall behind play before it leaves blows out. */
  mostLag: number;
  onBegin: (showing: Showing) => void;
}

interface Waiting extends Unlanded {
  beat: Beat;
  before: CardView | undefined;
  since: number;
}

const LAG_A_RATE_MS = 900;
const FASTEST = 4;

/** Shows a table's blows one after another. Play never waits for it: it plays faster the further it is behind. */
class Reel {
  /** The latest to have begun. */
  readonly showing = signal<Showing | null>(null);
  /** A blow is playing, or its result is still being held. */
  readonly busy = signal(false);
  /** The one that is showing, if any, has landed. */
  readonly landed = signal(true);
  private waiting: Waiting[] = [];
  private landing: Waiting | null = null;
  private landedAt = 0;
  private timer = 0;
  private count = 0;

  constructor(
    private readonly store: TableStore,
    private readonly pace: Pace,
  ) {}

  /** Returns the function that stops it. */
  start(): () => void {
    const deafen = this.store.onCard((card, before, was) => this.hear(card, before, was));
    const unwatch = effect(() => {
      const { log } = this.store;
      untracked(() => this.dropUndone(log));
    });
    return () => {
      deafen();
      unwatch();
      this.waiting = [];
      this.cut();
    };
  }

  private hear(card: CardView, heard: CardView | undefined, earlier: View): void {
    // A correction changes the past, which is not acted out again.
    if (heard && heard.tone !== "pending" && card.rulings.length > heard.rulings.length) return;
    const unplayed = this.waiting.find(({ beat }) => beat.card.id === card.id);
    const { before, was, since } = unplayed ?? { before: heard, was: earlier, since: performance.now() };
    const now = this.store.tokens;
    const beat = beatOf(card, before, { was: was.tokens, now });
    if (!beat) return;
    const gripping = beat.manner === "hold" || beat.manner === "throw" || beat.manner === "escape";
    const others = gripping ? [card.actor ?? [], card.target ?? []].flat() : [];
    const tokens = [...beat.marks.map(({ token }) => token), ...others];
    const entry = { beat, before, was, now, since, tokens, mover: card.actor };
    this.waiting = unplayed ? this.waiting.map((each) => (each === unplayed ? entry : each)) : [...this.waiting, entry];
    if (!this.busy.peek()) this.next();
    else if (this.landing) this.publish();
    else this.hold();
  }

  /** Keeps the result that has landed up for what is left of its time. */
  private hold(): void {
    const { beat, rate } = this.showing.peek() as Showing;
    const most = (this.waiting.length && this.pace.hurried) || Infinity;
    const until = this.landedAt + Math.min(most, this.pace.hold(beat, rate));
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.next(), until - performance.now());
    this.publish();
  }

  private next(): void {
    const lagOf = ({ since }: Waiting) => performance.now() - since;
    this.waiting = this.waiting.filter((each) => each === this.waiting.at(-1) || lagOf(each) < this.pace.mostLag);
    const entry = this.waiting.shift();
    if (!entry) {
      this.busy.value = false;
      return;
    }
    const { beat } = entry;
    const rate = Math.min(FASTEST, Math.max(1, lagOf(entry) / LAG_A_RATE_MS));
    const showing = { key: this.count++, beat, rate };
    const land = () => {
      this.landing = null;
      this.landedAt = performance.now();
      this.hold();
    };
    batch(() => {
      this.showing.value = showing;
      this.busy.value = true;
      this.landing = entry;
      this.publish();
      if (reducedMotion()) land();
      else this.timer = setTimeout(land, beat.impact / rate);
    });
    this.pace.onBegin(showing);
  }

  /** After an undo, a jump in a replay or the holding screen. */
  private dropUndone(log: CardView[]): void {
    const showing = this.showing.value;
    const stands = ({ beat: { card } }: { beat: Beat }) => {
      const now = log.findLast(({ id }) => id === card.id);
      return now !== undefined && (now.tone !== "pending" || card.tone === "pending");
    };
    this.waiting = this.waiting.filter(stands);
    if (showing && !stands(showing)) {
      this.cut();
      this.next();
    }
    this.publish();
  }

  private cut(): void {
    clearTimeout(this.timer);
    batch(() => {
      this.landing = this.showing.value = null;
      this.busy.value = false;
      this.publish();
    });
  }

  private publish(): void {
    this.landed.value = this.landing === null;
    const { unlanded } = playbackOf(this.store);
    const now = this.landing ? [this.landing, ...this.waiting] : [...this.waiting];
    if (now.length || unlanded.peek().length) unlanded.value = now;
  }
}

/** `pace` is read once. */
export function useReel(store: TableStore, pace: Pace): Reel {
  const reel = useMemo(() => new Reel(store, pace), [store]);
  useEffect(() => reel.start(), [reel]);
  return reel;
}
