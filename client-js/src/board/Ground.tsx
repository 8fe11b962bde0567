import { useMemo } from "preact/hooks";
import { pictureAddress } from "../ui/pictures.ts";
import type { SceneView } from "../wire.ts";
import { boundsOf, CELL } from "./geometry.ts";
import { gridLines } from "./gridLines.ts";

/** The map picture, cut to the board so that fog covers all of it, and the grid. */
export function Ground({ grid, picture }: Pick<SceneView, "grid" | "picture">) {
  return useMemo(() => {
    const [, , width, height] = boundsOf(grid);
    const lines = gridLines(grid);
    const draw = (look: string) => lines.map((d, index) => <path key={index} class={`board-grid ${look}`} d={d} />);
    return (
      <g>
        <rect class="board-ground" width={width} height={height} />
        {picture && (
          <svg width={width} height={height} aria-hidden="true">
            <image
              class="board-picture"
              href={pictureAddress(picture.id)}
              x={picture.placement.x * CELL}
              y={picture.placement.y * CELL}
              width={picture.placement.width * CELL}
              height={picture.placement.height * CELL}
              preserveAspectRatio="none"
            />
          </svg>
        )}
        {picture && draw("pale")}
        {draw("")}
      </g>
    );
  }, [grid, picture]);
}
