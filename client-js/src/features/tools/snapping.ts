import {
  CELL,
  cellUnder,
  cornersOf,
  distance,
  fromWire,
  nearestOn,
  type Point,
  sidesOf,
} from "../../board/geometry.ts";
import type { Stage } from "../../board/gesture.ts";
import type { Grid, View, WallView } from "../../wire.ts";

/** Two points nearer than this, in the board's units, are one. */
export const SAME = 1;

/** How near a press must be to catch something, in pixels of the screen. */
export const graspOf = ({ camera }: Stage, { pointerType }: PointerEvent) =>
  (pointerType === "touch" ? 22 : 11) / camera.scale;

export const endsOf = ({ a, b }: WallView): [Point, Point] => [fromWire(a), fromWire(b)];

export function nearest<Thing>(things: Thing[], away: (thing: Thing) => number, within = Infinity): Thing | undefined {
  let [best, least]: [Thing | undefined, number] = [undefined, within];
  for (const thing of things) {
    const gap = away(thing);
    if (gap <= least) [best, least] = [thing, gap];
  }
  return best;
}

export function wallAt(walls: View["walls"], point: Point, grasp: number): string | undefined {
  const away = ([, wall]: [string, WallView]) => distance(point, nearestOn(...endsOf(wall), point));
  return nearest(Object.entries(walls), away, grasp)?.[0];
}

/** Corners of hexes zigzag, so a long wall that is nearly level or upright is offered only those that make it so. */
function cornersNear(grid: Grid, point: Point, from: Point | null): Point[] {
  const cell = cellUnder(grid, point);
  if (!from || grid.kind === "square" || distance(from, point) < CELL) return cornersOf(grid, cell);
  const off = (at: Point) => Math.min(Math.abs(at[0] - from[0]), Math.abs(at[1] - from[1]));
  const around = sidesOf(grid, cell).flatMap(({ beyond }) => cornersOf(grid, beyond));
  const straight = around.filter((corner) => off(corner) < SAME && distance(corner, point) < CELL);
  return off(point) < CELL / 2 && straight.length ? straight : cornersOf(grid, cell);
}

/**
 * Always to the end of a wall, as the least gap would let sight through; failing that to a corner, or onto a wall.
 * `from` is where the wall that is being drawn begins.
 */
export function snapped(
  stage: Stage,
  walls: WallView[],
  point: Point,
  event: PointerEvent,
  toGrid: boolean,
  from: Point | null = null,
): Point {
  const away = (other: Point) => distance(point, other);
  const grasp = graspOf(stage, event);
  const others = toGrid ? cornersNear(stage.grid, point, from) : walls.map((wall) => nearestOn(...endsOf(wall), point));
  return nearest(walls.flatMap(endsOf), away, grasp) ?? nearest(others, away, toGrid ? Infinity : grasp) ?? point;
}

/** A door or a window belongs in the wall that was pressed, even if that runs between the grid's lines. */
export function snappedInto(
  stage: Stage,
  walls: WallView[],
  point: Point,
  event: PointerEvent,
  toGrid: boolean,
): Point {
  const usual = snapped(stage, walls, point, event, toGrid);
  const offWall = (at: Point) => (wall: WallView) => distance(at, nearestOn(...endsOf(wall), at));
  const pressed = nearest(walls, offWall(point), graspOf(stage, event));
  return pressed && !nearest(walls, offWall(usual), SAME) ? nearestOn(...endsOf(pressed), point) : usual;
}
