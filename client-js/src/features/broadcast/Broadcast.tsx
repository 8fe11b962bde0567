import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { ForecastAnswer } from "../../wire.ts";
import { BlowPanel, Notes } from "./BlowPanel.tsx";
import { Chance } from "./Chance.tsx";
import { Fighters, Order, Score } from "./Fighters.tsx";
import { COLUMNS, type Layout, PART_IDS, type Part, ROWS } from "./layout.ts";
import { useProgramme } from "./programme.ts";
import { Tape, Winner } from "./Tape.tsx";
import "./Broadcast.css";

/** It is laid out at one of these widths and scaled, so that it looks the same at any resolution and in a preview. */
const WIDE = 1280;
const TALL = 620;

interface Props {
  layout: Layout;
  forecast: ForecastAnswer | null;
  /** What is wrong with the address. */
  problems?: string[];
  preview?: boolean;
}

function useSize() {
  const frame = useRef<HTMLDivElement>(null);
  const [[width, height], setSize] = useState<[number, number]>([WIDE, 720]);
  useLayoutEffect(() => {
    const element = frame.current as HTMLElement;
    const measure = () => setSize([element.clientWidth || WIDE, element.clientHeight]);
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    measure();
    return () => observer.disconnect();
  }, []);
  const tall = height > width;
  const scale = width / (tall ? TALL : WIDE);
  return {
    frame,
    tall,
    style: { width: `${width / scale}px`, height: `${height / scale}px`, transform: `scale(${scale})` },
  };
}

/** The graphics of a stream, from the table in context. It fills its positioned parent. */
export function Broadcast({ layout: { places, sound }, forecast, problems = [], preview = false }: Props) {
  const programme = useProgramme(sound, preview);
  const { frame, tall, style } = useSize();
  const { opening, ending, blow, notes } = programme;
  const taped = opening !== null && places.tape !== "off";
  const parts: Record<Part, ComponentChildren> = {
    fighters: null,
    // The tale of the tape gives the terms, and needs the room.
    score: !taped && <Score {...programme} />,
    chance: <Chance {...programme} forecast={forecast} />,
    // On a tall canvas there is no room for both.
    order: !(tall && taped) && <Order {...programme} across={places.order.endsWith("centre")} />,
    tape: opening && <Tape {...programme} />,
    winner: ending && <Winner card={ending} fought={programme.fought} />,
    notes: <Notes cards={notes} />,
    blow: blow && (
      <BlowPanel
        key={`${blow.key} ${blow.beat.card.id}`}
        showing={blow}
        tokens={programme.tokens}
        landed={programme.landed}
      />
    ),
  };
  const bar = (row: string) => places.fighters.startsWith(row) && <Fighters {...programme} />;
  return (
    <div ref={frame} class="broadcast-frame">
      <div class={`broadcast ${tall ? "tall" : ""}`} style={style}>
        {bar("top")}
        <div class="broadcast-places">
          {ROWS.flatMap((row) =>
            COLUMNS.map((column) => (
              <div key={`${row}-${column}`} class={`broadcast-place ${row} ${column}`} data-place={`${row}-${column}`}>
                {PART_IDS.filter((part) => places[part] === `${row}-${column}`).map((part) => (
                  <div key={part} class="broadcast-part">
                    {parts[part]}
                  </div>
                ))}
              </div>
            )),
          )}
        </div>
        {bar("bottom")}
        {problems.length > 0 && (
          <p class="broadcast-problems plate" role="alert">
            In this overlay's address: {problems.join(" ")}
          </p>
        )}
      </div>
    </div>
  );
}
