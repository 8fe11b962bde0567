import { type Signal, signal } from "@preact/signals";
import type { TokenView, View } from "../wire.ts";
import type { TableStore } from "./table.ts";

/** A blow that the server has decided, and that has yet to land on the screen. */
export interface Unlanded {
  /** The view before it. */
  was: View;
  /** The tokens after it. */
  now: View["tokens"];
  /** Those whose looks would tell how it ends. */
  tokens: string[];
  /** Who may have run up to deal it, and so is not kept where they were. */
  mover: string | null;
}

/** How far the showing of a table's blows has come. */
interface Playback {
  /** Oldest first. */
  unlanded: Signal<Unlanded[]>;
  /** Those in the blow that is on the board, from whom a camera should not turn away. */
  spotlight: Signal<string[]>;
}

const playbacks = new WeakMap<TableStore, Playback>();

export function playbackOf(store: TableStore): Playback {
  const playback = playbacks.get(store) ?? { unlanded: signal([]), spotlight: signal([]) };
  playbacks.set(store, playback);
  return playback;
}

const drawn = new WeakMap<Unlanded[], { from: View["tokens"]; tokens: View["tokens"] }>();

function asItWas(token: TokenView, id: string, { was, now, mover }: Unlanded): TokenView {
  const before = was.tokens[id];
  if (!before) return token;
  const { health, health_word, out, posture, conditions, holds } = before;
  const movedSince = id === mover || now[id]?.at !== token.at;
  return { ...token, health, health_word, out, posture, conditions, holds, at: movedSince ? token.at : before.at };
}

/** The tokens to draw: a health bar must not drop while the dice are still rolling. Nothing else may go by these. */
export function tokensAsShown(store: TableStore): View["tokens"] {
  const [unlanded, from] = [playbackOf(store).unlanded.value, store.tokens];
  if (!unlanded.length) return from;
  const known = drawn.get(unlanded);
  if (known?.from === from) return known.tokens;
  const tokens = { ...from };
  for (const blow of unlanded.toReversed())
    for (const id of blow.tokens) if (from[id]) tokens[id] = asItWas(from[id], id, blow);
  drawn.set(unlanded, { from, tokens });
  return tokens;
}
