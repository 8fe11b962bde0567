import { useState } from "preact/hooks";
import {
  type Box,
  boxAround,
  type Cell,
  cellAt,
  cellsApart,
  centreOf,
  inBox,
  outlineOf,
  type Point,
  tokenCentre,
} from "../../board/geometry.ts";
import { type Stage, swallowClick, useGesture } from "../../board/gesture.ts";
import { Line } from "../../board/Line.tsx";
import { Tag } from "../../board/Tag.tsx";
import { useTable } from "../../store/table.ts";
import type { Grid } from "../../wire.ts";
import { tool } from "./currentTool.ts";
import { ping } from "./ping.ts";

const LONG_PRESS_MS = 550;

export function Marquee({ box: [left, top, right, bottom] }: { box: Box }) {
  return <rect class="tool-marquee" x={left} y={top} width={right - left} height={bottom - top} />;
}

/** With no tool in hand: Alt-click or a long press pings, and the GM's Shift-drag selects. */
export function Pointer({ grid, camera }: Stage) {
  const store = useTable();
  const [box, setBox] = useState<Box | null>(null);
  useGesture(camera, (start, down) => {
    const pinged = (at: Point) => {
      swallowClick();
      ping(store, at);
    };
    if (down.altKey || tool.value === "ping") return { end: (at) => pinged(at) };
    if ((down.target as Element).closest(".movable, .board-door")) return;
    if (store.isGm && (down.shiftKey || tool.value === "select"))
      return {
        move: (point) => setBox(boxAround([start, point], 0)),
        end: (point, dragged) => {
          setBox(null);
          const drawn = boxAround([start, point], 0);
          const inside = Object.entries(store.tokens).flatMap(([id, { at, size }]) =>
            inBox(drawn, tokenCentre(grid, at, size)) ? id : [],
          );
          const kept = down.shiftKey && (tool.value === "select" || store.selection.length > 1) ? store.selection : [];
          if (dragged) store.select([...new Set([...kept, ...inside])]);
        },
        cancel: () => setBox(null),
      };
    let long = false;
    const timer = setTimeout(() => {
      long = true;
      ping(store, start);
    }, LONG_PRESS_MS);
    const stop = () => clearTimeout(timer);
    return { move: stop, cancel: stop, end: () => (long ? swallowClick() : stop()) };
  });
  return box && <Marquee box={box} />;
}

function lengthOf({ kind, scale, units }: Grid, cells: number): string {
  const [one, many] = kind === "square" ? ["square", "squares"] : ["hex", "hexes"];
  return `${+(cells * scale).toFixed(2)} ${units} · ${cells} ${cells === 1 ? one : many}`;
}

/** Measures from cell to cell as the crow flies. The last measure stays until the next. */
export function Ruler({ grid, camera }: Stage) {
  const [ends, setEnds] = useState<[Cell, Cell] | null>(null);
  useGesture(camera, (start) => {
    const from = cellAt(grid, start);
    if (!from) return;
    const move = (point: Point) => {
      const to = cellAt(grid, point);
      if (to) setEnds([from, to]);
    };
    const begun = ends && cellsApart(grid, ...ends) === 0 ? ends[0] : from;
    return { move, end: (point, dragged) => (dragged ? move(point) : setEnds([begun, from])) };
  });
  return (
    ends && (
      <g class="tool-ruler" aria-live="polite">
        <path class="board-cursor" d={outlineOf(grid, ends)} />
        <Line points={ends.map((cell) => centreOf(grid, cell))} />
        <Tag at={centreOf(grid, ends[1])} lift={28} text={lengthOf(grid, cellsApart(grid, ...ends))} />
      </g>
    )
  );
}
