import { useEffect } from "preact/hooks";
import { Area, Range } from "../../board/Area.tsx";
import { boxAround, CELL, centreOf } from "../../board/geometry.ts";
import type { Stage } from "../../board/gesture.ts";
import { useTable } from "../../store/table.ts";

/** The area that is being aimed or looked at, and its range. When aiming begins, it is brought into sight. */
export function AreaLayer({ grid, camera }: Stage) {
  const store = useTable();
  const aimed = store.aimed.value;
  const aiming = Boolean(aimed && store.cellPick.value);
  const user = store.tokens[aimed?.do.token ?? ""];
  useEffect(() => {
    if (!aiming || !aimed?.area || !user) return;
    const points = [user.at, ...aimed.area.cells].map((cell) => centreOf(grid, cell));
    camera.nudge(boxAround(points, CELL / 2));
  }, [aiming]);
  if (!aimed?.area || !user) return null;
  return (
    <>
      {aimed.needs_cell && <Range grid={grid} token={user} range={aimed.area.range} />}
      <Area grid={grid} area={aimed.area} refused={aimed.why_not !== null} />
    </>
  );
}
