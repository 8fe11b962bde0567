import { useId, useMemo } from "preact/hooks";
import type { FogView, Grid, View } from "../wire.ts";
import { FLOORS, type Floor, layersOf, TILE } from "./floorArt.ts";
import { cellsOfFloors, squareEdged, wandering } from "./floorShapes.ts";
import { boundsOf } from "./geometry.ts";

/** A shape that is covered with a floor. */
export function Floored({ floor, d }: { floor: Floor; d: string }) {
  const id = useId();
  return (
    <>
      <pattern id={id} width={TILE} height={TILE} patternUnits="userSpaceOnUse">
        <rect class={`under-${floor}`} width={TILE} height={TILE} fill={FLOORS[floor].colour} />
        {layersOf(floor).map(([layer, colour, width], index) => (
          <path
            key={index}
            d={layer}
            {...(width ? { fill: "none", stroke: colour, "stroke-width": width } : { fill: colour })}
            stroke-linecap="round"
          />
        ))}
      </pattern>
      <path data-floor={floor} d={d} fill={`url(#${id})`} />
    </>
  );
}

interface Props extends Pick<View, "floors" | "walls"> {
  grid: Grid;
  /** Of a viewer who is sent only the floors that they have explored. */
  fog: FogView | null;
}

/** What has been laid over the ground. */
export function Floors({ grid, floors, walls, fog }: Props) {
  return useMemo(() => {
    if (!Object.keys(floors).length) return null;
    const laid = cellsOfFloors(grid, floors, fog);
    const [, , width, height] = boundsOf(grid);
    return (
      <svg width={width} height={height} aria-hidden="true">
        {(Object.keys(FLOORS) as Floor[]).map((floor) => {
          const [cells, { fringe }] = [laid.get(floor), FLOORS[floor]];
          if (!cells) return null;
          const d = fringe ? wandering(grid, cells) : squareEdged(grid, cells, walls);
          return (
            <g key={floor}>
              <path class="floor-edge" d={d} stroke={fringe ?? "#00000047"} stroke-width={fringe ? 22 : 9} />
              <Floored floor={floor} d={d} />
              {floor === "carpet" && <path class="floor-edge" d={d} stroke="#8f6a3a" stroke-width={4} />}
            </g>
          );
        })}
      </svg>
    );
  }, [grid, floors, fog?.explored, grid.kind !== "square" && walls]);
}
