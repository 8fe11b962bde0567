import { useMemo } from "preact/hooks";
import { pictureAddress } from "../ui/pictures.ts";
import type { SceneView } from "../wire.ts";
import { Floored } from "./Floors.tsx";
import { boundsOf, CELL } from "./geometry.ts";
import { gridLines } from "./gridLines.ts";

/** The scene's floor or else its map picture, cut to the board so that fog covers all of it. */
export function Ground({ grid, picture, floor }: Pick<SceneView, "grid" | "picture" | "floor">) {
  return useMemo(() => {
    const [, , width, height] = boundsOf(grid);
    if (!picture) return <Floored floor={floor} d={`M0 0H${width}V${height}H0Z`} />;
    return (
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
    );
  }, [grid, picture, floor]);
}

export function GridLines({ grid }: Pick<SceneView, "grid">) {
  return useMemo(() => {
    const lines = gridLines(grid);
    const draw = (look: string) => lines.map((d, index) => <path key={index} class={`board-grid ${look}`} d={d} />);
    return (
      <g>
        {draw("pale")}
        {draw("")}
      </g>
    );
  }, [grid]);
}
