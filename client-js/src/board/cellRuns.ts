import type { Grid } from "../wire.ts";
import type { Cell } from "./geometry.ts";

/** 1 for each cell of a set that came as run lengths, along the rows. */
export function flagsOf({ columns, rows }: Grid, runs: number[]): Uint8Array {
  const flags = new Uint8Array(columns * rows);
  let start = 0;
  runs.forEach((run, index) => {
    flags.fill(index % 2, start, start + run);
    start += run;
  });
  return flags;
}

export function cellsOfRuns(grid: Grid, runs: number[]): Cell[] {
  return [...flagsOf(grid, runs)].flatMap((flag, index): Cell[] =>
    flag ? [[index % grid.columns, Math.floor(index / grid.columns)]] : [],
  );
}
