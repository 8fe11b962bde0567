import { useState } from "preact/hooks";
import {
  allCells,
  between,
  boxAround,
  CELL,
  type Cell,
  cellUnder,
  centreOf,
  distance,
  footprint,
  inBox,
  minus,
  onGrid,
  outlineOf,
  type Point,
} from "../../board/geometry.ts";
import { type Stage, useGesture, usePointer } from "../../board/gesture.ts";
import { type TableStore, useTable } from "../../store/table.ts";
import { Segments } from "../../ui/Segments.tsx";
import type { AnyDo, Grid } from "../../wire.ts";
import { settings } from "./currentTool.ts";

const MOST_CELLS = 50_000;
const BRUSHES = [
  [1, "Brush"],
  [3, "Wide"],
  [0, "Rectangle"],
] as const;

/** `width` is in cells; 0 drags out a rectangle. */
const brush = settings({ width: 1 as number });

export const brushHint = () => (brush.now.width ? "Drag over cells" : "Drag a rectangle");

function dab(grid: Grid, point: Point): Cell[] {
  const [cell, width] = [cellUnder(grid, point), brush.now.width || 1];
  const at = grid.kind === "square" ? minus(cell, [width >> 1, width >> 1]) : cell;
  return footprint(grid, at, width).filter((each) => onGrid(grid, each));
}

function rectangle(grid: Grid, corners: Point[]): Cell[] {
  const centres = corners.map((corner) => centreOf(grid, cellUnder(grid, corner)));
  const box = boxAround([...corners, ...centres], 1);
  return allCells(grid).filter((cell) => inBox(box, centreOf(grid, cell)));
}

/** In as many commands as it takes, until one is refused. */
export async function paint(store: TableStore, cells: Cell[], command: (cells: Cell[]) => AnyDo): Promise<void> {
  for (let from = 0; from < cells.length; from += MOST_CELLS)
    if (!(await store.send(command(cells.slice(from, from + MOST_CELLS))))) return;
}

export function Brush({ grid, camera, command }: Stage & { command: (cells: Cell[]) => AnyDo }) {
  const store = useTable();
  const [wet, setWet] = useState<Cell[] | null>(null);
  const [hover, setHover] = useState<Point | null>(null);
  usePointer(camera, "pointermove", (point, { pointerType }) => setHover(pointerType === "touch" ? null : point));
  usePointer(camera, "pointerleave", () => setHover(null));
  useGesture(camera, (start) => {
    const stroke = new Map<string, Cell>();
    let [last, cells] = [start, [] as Cell[]];
    const move = (point: Point) => {
      const steps = Math.ceil((3 * distance(last, point)) / CELL) || 1;
      for (let step = 1; step <= steps; step++)
        for (const cell of dab(grid, between(last, point, step / steps))) stroke.set(String(cell), cell);
      last = point;
      cells = brush.now.width ? [...stroke.values()] : rectangle(grid, [start, point]);
      setWet(cells);
    };
    move(start);
    const end = async () => {
      await paint(store, cells, command);
      setWet((now) => (now === cells ? null : now));
    };
    return { move, end, cancel: () => setWet(null) };
  });
  return <path class="tool-wet" d={outlineOf(grid, wet ?? (hover ? dab(grid, hover) : []))} />;
}

export function Brushes() {
  return (
    <Segments label="Brush" options={BRUSHES} value={brush.now.width} onChange={(width) => brush.set({ width })} />
  );
}
