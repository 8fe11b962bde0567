import { useMemo } from "preact/hooks";
import type { Grid, View } from "../wire.ts";
import { allCells, boundsOf, CELL, type Cell, centreOf, type Point } from "./geometry.ts";

const PIXELS = 120_000;
const FINEST = 8;
const WALL = 1;
const FILLED = 2;

/** The board as a bitmap with its walls, doors and windows drawn in, in which paint can be poured. */
class Plan {
  readonly width: number;
  readonly height: number;
  readonly pixels: Uint8Array;
  readonly scale: number;

  constructor(grid: Grid, walls: View["walls"]) {
    const [, , right, bottom] = boundsOf(grid);
    const perCell = Math.max(2, Math.min(FINEST, Math.floor(Math.sqrt(PIXELS / (grid.columns * grid.rows)))));
    this.scale = perCell / CELL;
    this.width = Math.ceil(right * this.scale) + 1;
    this.height = Math.ceil(bottom * this.scale) + 1;
    this.pixels = new Uint8Array(this.width * this.height);
    for (const { a, b } of Object.values(walls)) {
      const steps = Math.ceil(2 * perCell * Math.hypot(b[0] - a[0], b[1] - a[1])) || 1;
      const along = (axis: 0 | 1, step: number) => (a[axis] + ((b[axis] - a[axis]) * step) / steps) * CELL;
      for (let step = 0; step <= steps; step++) this.pixels[this.under([along(0, step), along(1, step)])] = WALL;
    }
  }

  /** A point off the board counts as the nearest on its edge. */
  under([x, y]: Point): number {
    const within = (along: number, length: number) => Math.max(0, Math.min(length - 1, Math.round(along * this.scale)));
    return within(y, this.height) * this.width + within(x, this.width);
  }

  pour(from: number[]): void {
    const { pixels, width } = this;
    for (let at = from.pop(); at !== undefined; at = from.pop()) {
      if (pixels[at] !== 0) continue;
      pixels[at] = FILLED;
      from.push(at - width, at + width);
      if (at % width > 0) from.push(at - 1);
      if (at % width < width - 1) from.push(at + 1);
    }
  }

  /** Whether paint has come up to a point, or to the wall that runs over it. */
  reaches(point: Point): boolean {
    const { pixels, width } = this;
    const at = this.under(point);
    return (pixels[at] === WALL ? [at - 1, at + 1, at - width, at + width] : [at]).some(
      (each) => pixels[each] === FILLED,
    );
  }

  /** What is neither wall nor paint, as an SVG path in pixels. Pour from the edges first. */
  get dry(): string {
    const { pixels, width } = this;
    let d = "";
    for (let start = pixels.indexOf(0); start >= 0; ) {
      let end = start;
      while (pixels[end] === 0) end++;
      d += `M${start % width} ${Math.floor(start / width)}h${end - start}v1h${start - end}z`;
      start = pixels.indexOf(0, end);
    }
    return d;
  }

  /** The pixels along each of the board's four edges. */
  get edges(): number[][] {
    const { width, height } = this;
    const line = (first: number, step: number, length: number) => Array.from({ length }, (_, at) => first + at * step);
    return [
      line(0, 1, width),
      line((height - 1) * width, 1, width),
      line(0, width, height),
      line(width - 1, width, height),
    ];
  }

  /** A room may be built against the edges of the board, but paint that gets to all four has run out of it. */
  get spilt(): boolean {
    return this.edges.every((edge) => edge.some((at) => this.pixels[at] === FILLED));
  }
}

/**
 * The cells that no wall parts from this one, and those that a wall cuts in half, as straight walls do to hexes.
 * Null if no walls close it in.
 */
export function roomAround(grid: Grid, walls: View["walls"], cell: Cell): Cell[] | null {
  const plan = new Plan(grid, walls);
  plan.pour([plan.under(centreOf(grid, cell))]);
  return plan.spilt ? null : allCells(grid).filter((each) => plan.reaches(centreOf(grid, each)));
}

/** Lights whatever the walls close in, so that a few lines make a room. A canvas would be one more layer to pan. */
export function Rooms({ grid, walls }: Pick<View, "walls"> & { grid: Grid }) {
  return useMemo(() => {
    const plan = new Plan(grid, walls);
    plan.pour(plan.edges.flat());
    return <path class="board-rooms" d={plan.dry} transform={`scale(${1 / plan.scale}) translate(-0.5 -0.5)`} />;
  }, [grid, walls]);
}
