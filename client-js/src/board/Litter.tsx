import { useMemo } from "preact/hooks";
import { counted, sentence } from "../ui/format.ts";
import { Icon } from "../ui/Icon.tsx";
import type { Grid, GroundView, View } from "../wire.ts";
import { type Cell, centreOf, distance, footprint, outlineOf, plus, rimOf } from "./geometry.ts";
import { ZONE_LOOKS, ZoneBadge } from "./Zones.tsx";
import "./Litter.css";

const LOOKS = { ...ZONE_LOOKS, smoke: { name: "Smoke", icon: "smoke" }, fire: { name: "Fire", icon: "fire" } };
/** A wide ground shows its icon on every so many cells. */
const MOST_ICONS = 60;

function Patch({ grid, ground: { kind, cells } }: { grid: Grid; ground: GroundView }) {
  return useMemo(() => {
    const every = Math.ceil(cells.length / MOST_ICONS);
    return (
      <>
        <path class="ground-cells" d={outlineOf(grid, cells)} />
        <path class="zone-rim" d={rimOf(grid, cells)} />
        <g class="ground-icons">
          {cells.map(
            (cell, index) =>
              index % every === 0 && <Icon key={index} icon={LOOKS[kind].icon} size={34} at={centreOf(grid, cell)} />,
          )}
        </g>
      </>
    );
  }, [grid, kind, cells]);
}

/** The cell nearest the middle of some, and if there is a choice one that is not `taken`. */
function clearMiddle(grid: Grid, cells: Cell[], taken: Set<string>): Cell {
  const mean = cells.reduce((sum, cell) => plus(sum, centreOf(grid, cell), 1 / cells.length), [0, 0]);
  const away = (cell: Cell) => distance(centreOf(grid, cell), mean);
  const free = cells.filter((cell) => !taken.has(String(cell)));
  return (free.length ? free : cells).reduce((best, cell) => (away(cell) < away(best) ? cell : best));
}

/** What powers have left on the ground, each with the rounds that it has left where no token hides them. */
export function Grounds({ grid, grounds, tokens }: Pick<View, "grounds" | "tokens"> & { grid: Grid }) {
  if (!grounds.length) return null;
  const taken = new Set(Object.values(tokens).flatMap(({ at, size }) => footprint(grid, at, size).map(String)));
  return grounds.map((ground, index) => {
    const { name, kind, cells, rounds } = ground;
    const left = counted(rounds, "round");
    const label = `${[...new Set([LOOKS[kind].name, name])].join(" from ")}, ${left} left`;
    const middle = clearMiddle(grid, cells, taken);
    taken.add(String(middle));
    return (
      // biome-ignore lint/a11y/noInteractiveElementToNoninteractiveRole: an SVG group is not interactive.
      <g key={index} class={`ground ground-${kind} zone-${kind}`} role="img" aria-label={label}>
        <Patch grid={grid} ground={ground} />
        <ZoneBadge at={centreOf(grid, middle)} icon={LOOKS[kind].icon} text={left} />
      </g>
    );
  });
}

/** Dropped weapons, at the edge of their cell, where whoever stands in it does not hide them. */
export function Items({ grid, items }: Pick<View, "items"> & { grid: Grid }) {
  return (
    <g>
      {items.map(({ name, icon, at }, index) => {
        const under = items.slice(0, index).filter((other) => String(other.at) === String(at)).length;
        const label = `${sentence(name)}, on the ground`;
        const place = plus(centreOf(grid, at), [38 - 14 * (under % 6), grid.kind.startsWith("hex-rows") ? 10 : 24]);
        return (
          // biome-ignore lint/a11y/noInteractiveElementToNoninteractiveRole: an SVG group is not interactive.
          <g key={index} class="item" role="img" aria-label={label} transform={`translate(${place})`}>
            <title>{label}</title>
            <circle r={15} />
            <Icon icon={icon} size={20} at={[0, 0]} />
          </g>
        );
      })}
    </g>
  );
}
