import type { FogView, Grid, View } from "../wire.ts";
import { cellsOfRuns, flagsOf } from "./cellRuns.ts";
import type { Floor } from "./floorArt.ts";
import {
  between,
  boundsOf,
  type Cell,
  centreOf,
  cornersOf,
  fromWire,
  minus,
  nearestOn,
  onGrid,
  type Point,
  plus,
  sidesOf,
} from "./geometry.ts";

/** How far a wandering edge strays from its cells' corners. */
const WANDER = 13;
/** In sides of a hex, from the middle of one. Its centre is 0.87 away. */
const PAST_THE_CENTRE = 1;

/** Leaves out the cells that lie deep within `flags`, which on a large floor are nearly all. */
function nearTheEdge(grid: Grid, cells: Cell[], flags: Uint8Array): Cell[] {
  const { columns } = grid;
  const around = [-columns - 1, -columns, -columns + 1, -1, 1, columns - 1, columns, columns + 1];
  return cells.filter(
    ([column, row]) =>
      !column || column === columns - 1 || !around.every((step) => flags[row * columns + column + step]),
  );
}

/** The cells of each floor. One runs on a cell into unexplored ground, so that it seems to have no edge at the fog's. */
export function cellsOfFloors(grid: Grid, floors: View["floors"], fog: FogView | null): Map<Floor, Cell[]> {
  const known = fog && flagsOf(grid, fog.explored);
  const unknown = (cell: Cell) => {
    const index = cell[1] * grid.columns + cell[0];
    if (!known || !onGrid(grid, cell) || known[index]) return false;
    known[index] = 1;
    return true;
  };
  return new Map(
    Object.entries(floors).map(([floor, runs]) => {
      const cells = cellsOfRuns(grid, runs);
      const more = known
        ? nearTheEdge(grid, cells, known).flatMap((cell) => sidesOf(grid, cell).map(({ beyond }) => beyond))
        : [];
      return [floor as Floor, cells.concat(more.filter(unknown))];
    }),
  );
}

/** The closed lines round some cells and round the holes in them, each as its corners. */
function loopsOf(grid: Grid, cells: Cell[]): Point[][] {
  const inside = new Uint8Array(grid.columns * grid.rows);
  for (const [column, row] of cells) inside[row * grid.columns + column] = 1;
  const key = ([x, y]: Point) => `${Math.round(x + 0.25)} ${Math.round(y + 0.25)}`;
  const onward = new Map<string, Point[]>();
  for (const cell of nearTheEdge(grid, cells, inside))
    for (const { ends, beyond } of sidesOf(grid, cell)) {
      if (onGrid(grid, beyond) && inside[beyond[1] * grid.columns + beyond[0]]) continue;
      const [from, to] = ends as [Point, Point];
      onward.set(key(from), [...(onward.get(key(from)) ?? []), to]);
    }
  const loops: Point[][] = [];
  for (const ways of onward.values())
    while (ways.length) {
      const loop: Point[] = [];
      for (let next = ways.pop(); next; next = onward.get(key(next))?.pop()) loop.push(next);
      loops.push(loop);
    }
  return loops;
}

const written = ([x, y]: Point) => `${Math.round(x)} ${Math.round(y)}`;

type Line = [Point, Point];

const sideOf = ([a, b]: Line, [x, y]: Point) => Math.sign((b[0] - a[0]) * (y - a[1]) - (b[1] - a[1]) * (x - a[0]));
const parts = (line: Line, [a, b]: Line) => sideOf(line, a) !== sideOf(line, b);

/** The middle of a side of a hex. If a wall cuts that off the hex, it is on the wall. */
function edgeAt([from, to]: Line, turn: number, walls: Line[]): Point {
  const middle = between(from, to);
  const [across, down] = minus(to, from);
  const inwards: Line = [middle, plus(middle, [-down, across], turn * PAST_THE_CENTRE)];
  const wall = walls.find((each) => parts(each, inwards) && parts(inwards, each));
  return wall ? nearestOn(...wall, middle) : middle;
}

/** The outline of a built floor. On hexes it joins the middles of their sides, and so runs straight, as walls do. */
export function squareEdged(grid: Grid, cells: Cell[], walls: View["walls"]): string {
  const lines = grid.kind === "square" ? [] : Object.values(walls).map(({ a, b }): Line => [fromWire(a), fromWire(b)]);
  // Which way a cell is gone round, and so on which hand it lies.
  const turn = sideOf(cornersOf(grid, [0, 0]).slice(0, 2) as Line, centreOf(grid, [0, 0]));
  const straight = (loop: Point[]) =>
    loop.map((corner, index) => edgeAt([loop.at(index - 1) as Point, corner], turn, lines));
  const loops = loopsOf(grid, cells).map((loop) => (grid.kind === "square" ? loop : straight(loop)));
  return loops.map((loop) => `M${loop.map(written).join("L")}Z`).join("");
}

/** The outline of grass or water: rounded and uneven, but for where it runs off the board. */
export function wandering(grid: Grid, cells: Cell[]): string {
  const [, , right, bottom] = boundsOf(grid);
  const stray = (along: number, end: number, noise: number) =>
    along < 51 ? -60 : along > end - 51 ? end + 60 : along + WANDER * Math.sin(noise);
  const strayed = ([x, y]: Point): Point => [
    stray(x, right, x * 12.99 + y * 78.23),
    stray(y, bottom, x * 39.35 + y * 11.13),
  ];
  const curve = (corners: Point[]) => {
    const halfway = (index: number) => written(between(corners.at(index - 1) as Point, corners[index] as Point));
    return `M${halfway(0)}${corners.map((corner, index) => `Q${written(corner)} ${halfway((index + 1) % corners.length)}`).join("")}Z`;
  };
  return loopsOf(grid, cells)
    .map((loop) => curve(loop.map(strayed)))
    .join("");
}
