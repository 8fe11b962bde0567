import { useMemo } from "preact/hooks";
import { counted, sentence } from "../ui/format.ts";
import { Icon } from "../ui/Icon.tsx";
import type { Grid, GroundView, View } from "../wire.ts";
import { CELL, centreOf, outlineOf, type Point, plus, rimOf } from "./geometry.ts";
import { Tag } from "./Tag.tsx";
import { ZONE_LOOKS } from "./Zones.tsx";
import "./Litter.css";

const LOOKS = { ...ZONE_LOOKS, smoke: { name: "Smoke", icon: "smoke" }, fire: { name: "Fire", icon: "fire" } };
/** A wide ground shows its icon on every so many cells. */
const MOST_ICONS = 60;

function Patch({ grid, ground }: { grid: Grid; ground: GroundView }) {
  return useMemo(() => {
    const { name, kind, cells, rounds } = ground;
    const look = LOOKS[kind];
    const centres = cells.map((cell) => centreOf(grid, cell));
    const highest = Math.min(...centres.map(([, y]) => y));
    const top = centres.filter(([, y]) => y === highest);
    const every = Math.ceil(cells.length / MOST_ICONS);
    const left = counted(rounds, "round");
    return (
      // biome-ignore lint/a11y/noInteractiveElementToNoninteractiveRole: an SVG group is not interactive.
      <g class={`ground ground-${kind} zone-${kind}`} role="img" aria-label={`${look.name} from ${name}, ${left} left`}>
        <path class="ground-cells" d={outlineOf(grid, cells)} />
        <path class="zone-rim" d={rimOf(grid, cells)} />
        <g class="ground-icons">
          {centres.map((at, index) => index % every === 0 && <Icon key={index} icon={look.icon} size={34} at={at} />)}
        </g>
        <Tag at={plus(top[top.length >> 1] as Point, [0, -CELL / 2])} lift={-8} text={`${look.name} · ${left}`} />
      </g>
    );
  }, [grid, ground]);
}

/** What powers have left on the ground. */
export function Grounds({ grid, grounds }: Pick<View, "grounds"> & { grid: Grid }) {
  return (
    <g>
      {grounds.map((ground, index) => (
        <Patch key={index} grid={grid} ground={ground} />
      ))}
    </g>
  );
}

/** Dropped weapons, at the edge of their cell, where whoever stands in it does not hide them. */
export function Items({ grid, items }: Pick<View, "items"> & { grid: Grid }) {
  return (
    <g>
      {items.map(({ name, icon, at }, index) => {
        const under = items.slice(0, index).filter((other) => String(other.at) === String(at)).length;
        const label = `${sentence(name)}, on the ground`;
        const place = plus(centreOf(grid, at), [38 - 14 * (under % 6), 24]);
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
