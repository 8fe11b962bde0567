import { useEffect, useState } from "preact/hooks";
import { inWords } from "../ui/format.ts";
import type { CardView } from "../wire.ts";
import type { Spots } from "./tokenLayout.ts";
import "./Blows.css";

interface Flash {
  token: string;
  text: string;
  note: string;
  harm: boolean;
  /** Its place among those of one card over one token, which show one after another. */
  beat: number;
  key: number;
}

const FLASH_MS = 1700;
const BEAT_MS = 450;
const FAILURES: Partial<Record<CardView["tone"], string>> = { miss: "Miss", stopped: "Stopped" };
let flashCount = 0;

function flashesOf(card: CardView, before: CardView | undefined): Flash[] {
  const flashes = card.blows.slice(before?.blows.length ?? 0).map(({ token, damage, location }) => ({
    token,
    text: typeof damage === "number" && damage > 0 ? `−${damage}` : inWords(String(damage)),
    note: inWords(location ?? ""),
    harm: damage !== 0,
  }));
  const failure = card.tone !== before?.tone && FAILURES[card.tone];
  if (failure && card.target && !flashes.length && !card.rows.length)
    flashes.push({ token: card.target, text: failure, note: "", harm: false });
  const beatOf = (index: number) =>
    flashes.slice(0, index).filter(({ token }) => token === flashes[index]?.token).length;
  return flashes.map((flash, index) => ({ ...flash, beat: beatOf(index), key: flashCount++ }));
}

export interface CardFeed {
  /** Hears each card that arrives or changes in play. Returns the function that stops it. */
  onCard(listener: (card: CardView, before: CardView | undefined) => void): () => void;
}

/** Flashes the damage, or the miss, over a token. */
export function Blows({ spots, cards }: { spots: Spots; cards: CardFeed }) {
  const [flashes, setFlashes] = useState<Flash[]>([]);
  useEffect(
    () =>
      cards.onCard((card, before) => {
        const fresh = flashesOf(card, before);
        if (!fresh.length) return;
        setFlashes((shown) => [
          ...shown.filter(({ token }) => !fresh.some((flash) => flash.token === token)),
          ...fresh,
        ]);
        setTimeout(
          () => setFlashes((shown) => shown.filter((flash) => !fresh.includes(flash))),
          FLASH_MS + (Math.max(...fresh.map(({ beat }) => beat)) + 1) * BEAT_MS,
        );
      }),
    [cards],
  );
  return (
    // biome-ignore lint/a11y/noAriaHiddenOnFocusable: nothing in it takes the focus, and the card is read out instead.
    <g class="board-blows" aria-hidden="true">
      {flashes.map(({ key, token, text, note, harm, beat }) => {
        const at = spots.get(token)?.at;
        return (
          at && (
            <g
              key={key}
              class={harm ? "harm" : ""}
              transform={`translate(${at})`}
              style={{ "--delay": `${beat * BEAT_MS}ms` }}
            >
              <circle cy={-6} r={34} />
              <g>
                <text y={-14}>{text}</text>
                <text y={1} class="board-blow-note">
                  {note}
                </text>
              </g>
            </g>
          )
        );
      })}
    </g>
  );
}
