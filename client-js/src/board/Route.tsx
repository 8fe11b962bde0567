import { useMemo } from "preact/hooks";
import type { Grid, PathAnswer } from "../wire.ts";
import { CELL, type Cell, footprint, outlineOf, plus, rimOf, sameCell, tokenCentre } from "./geometry.ts";
import { Line } from "./Line.tsx";
import { Tag } from "./Tag.tsx";
import "./Route.css";

/** The cells that a token which stands `at` a cell may move to. */
export function Reach({ grid, at, cells }: { grid: Grid; at: Cell | undefined; cells: Cell[] | undefined }) {
  return useMemo(() => {
    const all = cells?.length && at ? [at, ...cells.filter((cell) => !sameCell(cell, at))] : [];
    return (
      <g>
        <path class="board-reach" d={outlineOf(grid, all)} />
        <path d={rimOf(grid, all)} />
      </g>
    );
  }, [grid, cells]);
}

interface Destination {
  grid: Grid;
  to: Cell;
  /** Of the token, in cells. */
  size: number;
  refused: boolean;
}

interface Props extends Destination {
  from: Cell;
  /** Without one, a loose line joins the two cells. */
  path: Pick<PathAnswer, "cells" | "costs"> | null;
  /** Steps that cost more are drawn as out of reach. */
  allowance: number;
}

export function Route({ grid, from, to, size, path, allowance, refused }: Props) {
  const centre = (cell: Cell) => tokenCentre(grid, cell, size);
  const points = path?.cells.map(centre) ?? [];
  const within = path?.costs.filter((cost) => cost <= allowance).length ?? 0;
  const mood = refused ? "beyond" : "";
  return (
    <g class="board-route">
      <path class={`board-cursor ${mood}`} d={outlineOf(grid, footprint(grid, to, size))} />
      {!points.length && <Line class={`loose ${mood}`} points={[centre(from), centre(to)]} />}
      {within < points.length && <Line class="beyond" points={points.slice(Math.max(0, within - 1))} />}
      <Line points={points.slice(0, within)} />
      {points.slice(0, within).map(([x, y], index) => (
        <circle key={index} cx={x} cy={y} r={index === within - 1 ? 9 : 5} />
      ))}
    </g>
  );
}

/** Drawn apart from the route, as that lies under the tokens and this over them. */
export function RouteTag({ grid, to, size, words, refused }: Destination & { words: string }) {
  if (!words) return null;
  return (
    <g class="board-route">
      <g class={refused ? "beyond" : ""}>
        <Tag at={plus(tokenCentre(grid, to, size), [0, -CELL * (size / 2 + 0.2)])} text={words} />
      </g>
    </g>
  );
}
