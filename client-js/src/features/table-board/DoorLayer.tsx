import { useMemo } from "preact/hooks";
import { CELL, centreOf, distance, footprint, fromWire, nearestOn, tokenCentre } from "../../board/geometry.ts";
import { type Disc, type DoorControls, Doors } from "../../board/Walls.tsx";
import { type TableStore, useTable } from "../../store/table.ts";
import type { Grid, WallView } from "../../wire.ts";

const NEAR = 1.5 * CELL;

export function swingDoor(store: TableStore, wall: string): void {
  store.send({ type: "door.set", wall, door: store.view.walls[wall]?.door === "open" ? "closed" : "open" });
}

/** The doors around the selected token, nearest first. Whether it can reach one is for the server to say. */
export function doorsNear(store: TableStore, grid: Grid): string[] {
  const token = store.tokens[store.selection[0] ?? ""];
  if (!token) return [];
  const points = footprint(grid, token.at, token.size).map((cell) => centreOf(grid, cell));
  const away = ({ a, b }: WallView) =>
    Math.min(...points.map((point) => distance(point, nearestOn(fromWire(a), fromWire(b), point))));
  return Object.entries(store.view.walls)
    .flatMap(([id, wall]) => (wall.door && away(wall) <= NEAR ? [{ id, away: away(wall) }] : []))
    .sort((one, other) => one.away - other.away)
    .map(({ id }) => id);
}

function discOfSelected(store: TableStore, grid: Grid): Disc | undefined {
  const token = store.tokens[store.selection[0] ?? ""];
  return token && { centre: tokenCentre(grid, token.at, token.size), radius: (token.size * CELL) / 2 };
}

function toggleLock(store: TableStore, wall: string): void {
  store.send({ type: "door.set", wall, door: store.view.walls[wall]?.door === "locked" ? "closed" : "locked" });
}

export function DoorLayer({ grid, usable }: { grid: Grid; usable: boolean }) {
  const store = useTable();
  const controls = useMemo<DoorControls>(
    () => ({ onSwing: (wall) => swingDoor(store, wall), onLock: (wall) => store.isGm && toggleLock(store, wall) }),
    [store],
  );
  return (
    <Doors
      walls={store.view.walls}
      near={doorsNear(store, grid)}
      clearOf={discOfSelected(store, grid)}
      controls={usable ? controls : undefined}
    />
  );
}
