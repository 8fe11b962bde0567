import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { FogView, Grid } from "../wire.ts";
import { flagsOf } from "./cellRuns.ts";
import { boundsOf, CELL, cellAt } from "./geometry.ts";

/** The fog is a small bitmap, blurred here once and stretched by the browser, so that panning runs no filter. */
const PIXELS = 160_000;
const FINEST = 14;
/** The colour of the page behind the board. */
const NIGHT = [9, 11, 15];
const DARKNESS = { player: { explored: 0.6, unexplored: 1 }, gm: { explored: 0.24, unexplored: 0.42 } };

/** A bitmap over the board and a cell's width around it. `cells` has the cell under each pixel, or -1. */
function bitmapOf(grid: Grid) {
  const [, , right, bottom] = boundsOf(grid);
  const perCell = Math.max(2, Math.min(FINEST, 2 * Math.round(Math.sqrt(PIXELS / (grid.columns * grid.rows)) / 2)));
  const pixel = CELL / perCell;
  const [width, height] = [Math.ceil(right / pixel) + 2 * perCell, Math.ceil(bottom / pixel) + 2 * perCell];
  const cells = new Int32Array(width * height).map((_, index) => {
    const cell = cellAt(grid, [
      ((index % width) + 0.5) * pixel - CELL,
      (Math.floor(index / width) + 0.5) * pixel - CELL,
    ]);
    return cell ? cell[1] * grid.columns + cell[0] : -1;
  });
  const share = (length: number, of: number) => `${(100 * length) / of}%`;
  const style = {
    left: share(-CELL, right),
    top: share(-CELL, bottom),
    width: share(width * pixel, right),
    height: share(height * pixel, bottom),
  };
  return { width, height, cells, style, radius: Math.floor(perCell * 0.42) };
}

/** Averages along each row and turns the bitmap on its side, so that two passes blur both ways. */
function smeared(source: Float32Array, width: number, height: number, radius: number): Float32Array {
  const turned = new Float32Array(source.length);
  for (let y = 0; y < height; y++) {
    let sum = 0;
    for (let x = -radius; x < width; x++) {
      if (x + radius < width) sum += source[y * width + x + radius] as number;
      if (x > radius) sum -= source[y * width + x - radius - 1] as number;
      if (x >= 0) turned[x * height + y] = sum / (2 * radius + 1);
    }
  }
  return turned;
}

function blurred({ width, height, cells, radius }: ReturnType<typeof bitmapOf>, flags: Uint8Array): Float32Array {
  let field: Float32Array = new Float32Array(cells.length);
  for (let index = 0; index < cells.length; index++) field[index] = flags[cells[index] as number] ?? 0;
  for (const _ of [1, 2]) field = smeared(smeared(field, width, height, radius), height, width, radius);
  return field;
}

/** Leans outwards, so that a wall at the edge of sight, and a corridor one cell wide, are clear. */
function clearness(blur: number): number {
  const share = Math.max(0, Math.min(1, (blur - 0.16) / 0.5));
  return share * share * (3 - 2 * share);
}

export function Fog({ grid, fog, faint }: { grid: Grid; fog: FogView; faint: boolean }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const bitmap = useMemo(() => bitmapOf(grid), [grid]);
  const explored = useMemo(() => blurred(bitmap, flagsOf(grid, fog.explored)), [bitmap, fog.explored]);
  useLayoutEffect(() => {
    const visible = blurred(bitmap, flagsOf(grid, fog.visible));
    const dark = DARKNESS[faint ? "gm" : "player"];
    const image = new ImageData(bitmap.width, bitmap.height);
    for (let index = 0; index < visible.length; index++) {
      const unseen = dark.unexplored + (dark.explored - dark.unexplored) * clearness(explored[index] as number);
      for (let channel = 0; channel < 3; channel++) image.data[index * 4 + channel] = NIGHT[channel] as number;
      image.data[index * 4 + 3] = 255 * unseen * (1 - clearness(visible[index] as number));
    }
    canvas.current?.getContext("2d")?.putImageData(image, 0, 0);
  }, [bitmap, fog.visible, explored, faint]);
  return <canvas ref={canvas} class="board-fog" width={bitmap.width} height={bitmap.height} style={bitmap.style} />;
}
