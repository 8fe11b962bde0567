import { useMemo } from "preact/hooks";
import type { AreaView, Grid, TokenView, View } from "../wire.ts";
import {
  allCells,
  CELL,
  type Cell,
  cellsApart,
  footprint,
  lineThrough,
  outlineOf,
  rimOf,
  sidesOf,
  tokenCentre,
} from "./geometry.ts";
import "./Area.css";

/** The edge of the cells that are within `range` of a token. */
export function Range({ grid, token: { at, size }, range }: { grid: Grid; token: TokenView; range: number }) {
  return useMemo(() => {
    const own = footprint(grid, at, size);
    const away = (cell: Cell) => Math.min(...own.map((each) => cellsApart(grid, each, cell)));
    const edge = allCells(grid)
      .filter((cell) => away(cell) === range)
      .flatMap((cell) => sidesOf(grid, cell).filter(({ beyond }) => away(beyond) > range));
    return <path class="area-range" d={edge.map(({ ends }) => lineThrough(ends)).join("")} />;
  }, [grid, String(at), size, range]);
}

/** The cells that a power would cover. It lies under the tokens. */
export function Area({ grid, area, refused }: { grid: Grid; area: AreaView; refused: boolean }) {
  return useMemo(
    () => (
      <g class={`area ${refused ? "refused" : ""}`}>
        <path class="area-cells" d={outlineOf(grid, area.cells)} />
        <path class="area-rim" d={rimOf(grid, area.cells)} />
      </g>
    ),
    [grid, area, refused],
  );
}

/** A ring on each token that it would catch, and a warning on each friend among them. */
export function Caught({ grid, area, tokens }: { grid: Grid; area: AreaView; tokens: View["tokens"] }) {
  return (
    <g>
      {area.caught.map((id) => {
        const token = tokens[id];
        if (!token) return null;
        const radius = token.size * CELL * 0.44;
        const endangered = area.endangered.includes(id);
        return (
          <g
            key={id}
            class={`area-caught ${endangered ? "endangered" : ""}`}
            transform={`translate(${tokenCentre(grid, token.at, token.size)}) translate(0 -6)`}
          >
            <circle r={radius} />
            {endangered && (
              <g transform={`translate(0 ${-radius})`}>
                <path d="M0-15l15 25h-30z" />
                <text y={7}>!</text>
              </g>
            )}
          </g>
        );
      })}
    </g>
  );
}
