import type { Box, Point } from "../../board/geometry.ts";
import type { Grid, MapPicture, Placement } from "../../wire.ts";

type Kind = Grid["kind"];

/** A grid laid over a picture, in the picture's pixels. */
export interface Lattice {
  /** Where the board's top left corner is. */
  origin: Point;
  /** The length of one cell width, across and down. */
  cell: Point;
}

/** Columns, or rows. */
export const MOST_ACROSS = 500;
/** The number of cells along the side of the box that measures the grid. */
export const BOXED = 3;
const HEX_PITCH = Math.sqrt(3) / 2;
/** A strip of picture narrower than this share of a cell gets no cell of its own. */
const SLIVER = 0.3;

export const both = (each: (axis: 0 | 1) => number): Point => [each(0), each(1)];
/** How far from a whole number. */
const off = (value: number) => Math.abs(value - Math.round(value));
const rounded = (value: number) => Number(value.toFixed(5));

/** The axis along which cells stand side by side in an unbroken line. */
export const lineAxis = (kind: Kind) => (kind.startsWith("hex-columns") ? 1 : 0);

/** How far apart columns (axis 0) or rows are, in cell widths. */
export const pitchOf = (kind: Kind, axis: 0 | 1) => (kind === "square" || axis === lineAxis(kind) ? 1 : HEX_PITCH);

export function latticeOf({ pixels, placement: { x, y, width, height } }: MapPicture): Lattice {
  const cell: Point = [pixels[0] / width, pixels[1] / height];
  return { cell, origin: [-x * cell[0], -y * cell[1]] };
}

export function placementOf({ origin, cell }: Lattice, pixels: Point): Placement {
  const [x, y] = both((axis) => rounded(-origin[axis] / cell[axis]));
  const [width, height] = both((axis) => rounded(pixels[axis] / cell[axis]));
  return { x, y, width, height };
}

export function moved({ origin, cell }: Lattice, by: Point): Lattice {
  return { cell, origin: both((axis) => origin[axis] + by[axis]) };
}

/** Larger or smaller cells, with `pin` staying where it is. */
export function stretched({ origin, cell }: Lattice, factor: number, pin: Point): Lattice {
  return {
    cell: both((axis) => cell[axis] * factor),
    origin: both((axis) => pin[axis] + (origin[axis] - pin[axis]) * factor),
  };
}

/** The same lines on the picture, counted from the cell that puts the board's corner nearest to a point. */
export function startingNear({ origin, cell }: Lattice, kind: Kind, point: Point): Lattice {
  const along = lineAxis(kind);
  const across = along ? 0 : 1;
  const away = both((axis) => (point[axis] - origin[axis]) / cell[axis]);
  const lines = Math.round(away[across] / pitchOf(kind, across));
  const stagger = kind === "square" ? 0 : lines / 2;
  const shift = (axis: 0 | 1) =>
    axis === along ? Math.round(away[along] - stagger) + stagger : lines * pitchOf(kind, across);
  return { cell, origin: both((axis) => origin[axis] + shift(axis) * cell[axis]) };
}

/** The smallest board that covers the picture, with the same lines. */
export function covering(lattice: Lattice, grid: Grid, pixels: Point): [Lattice, Grid] {
  const step = both((axis) => lattice.cell[axis] * pitchOf(grid.kind, axis));
  const first = both((axis) => (SLIVER - 0.5) * step[axis]);
  const fitted = startingNear(lattice, grid.kind, first);
  const count = (axis: 0 | 1) => Math.ceil((pixels[axis] - fitted.origin[axis]) / step[axis] - SLIVER);
  const [columns, rows] = both((axis) => Math.max(1, Math.min(MOST_ACROSS, count(axis))));
  return [fitted, { ...grid, columns, rows }];
}

/** Most maps are a whole number of squares each way. If the box agrees with such a grid, that is more exact than it. */
function wholeSquares(side: number, middle: Point, pixels: Point): Lattice | undefined {
  const size = [0, 1, -1]
    .map((more) => pixels[0] / (Math.round(pixels[0] / side) + more))
    .find(
      (size) =>
        Math.abs(size / side - 1) < 0.04 &&
        off(pixels[1] / size) < 0.03 &&
        middle.every((at) => off(at / size - BOXED / 2) < 0.07),
    );
  return size ? { origin: [0, 0], cell: [size, size] } : undefined;
}

/** Squares that all but meet the picture's four edges are made to meet them exactly. */
export function squaredOff(lattice: Lattice, pixels: Point): Lattice {
  const { origin, cell } = lattice;
  const meets = (axis: 0 | 1) => [0, pixels[axis]].every((edge) => off((edge - origin[axis]) / cell[axis]) < 0.05);
  if (!meets(0) || !meets(1)) return lattice;
  return { origin: [0, 0], cell: both((axis) => pixels[axis] / Math.round(pixels[axis] / cell[axis])) };
}

/** The grid of which a box holds 3 × 3 squares, or a line of 3 hexes. */
export function measured([left, top, right, bottom]: Box, kind: Kind, pixels: Point): Lattice {
  const sides: Point = [right - left, bottom - top];
  const middle: Point = [(left + right) / 2, (top + bottom) / 2];
  const along = lineAxis(kind);
  const size = (kind === "square" ? (sides[0] + sides[1]) / 2 : sides[along]) / BOXED;
  const centre = (axis: 0 | 1) =>
    kind === "square" ? 0.5 : axis === along ? (kind.endsWith("even") ? 1 : 0.5) : 1 / Math.sqrt(3);
  const whole = kind === "square" ? wholeSquares(size, middle, pixels) : undefined;
  return whole ?? { cell: [size, size], origin: both((axis) => middle[axis] - centre(axis) * size) };
}
