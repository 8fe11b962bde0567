import { Footprints, Layers, Moon, Mountain, Shield } from "lucide-preact";
import { useId, useMemo, useState } from "preact/hooks";
import { IconButton } from "../ui/Button.tsx";
import { signed } from "../ui/format.ts";
import { Icon, type IconSource } from "../ui/Icon.tsx";
import type { Grid, View, ZoneView } from "../wire.ts";
import { type Cell, centreOf, outlineOf, type Point, plus, rimOf, sidesOf } from "./geometry.ts";
import "./Zones.css";

/** `motif` fills a tile of 24 units. `corner` keeps apart the badges of zones that overlap. */
export const ZONE_LOOKS = {
  light: { name: "Poor light", icon: Moon, motif: "M6 6h.1M18 18h.1", corner: [-14, -24] },
  cover: { name: "Cover", icon: Shield, motif: "M0 24L24 0M-2 2l4-4M22 26l4-4", corner: [14, -24] },
  footing: { name: "Bad footing", icon: Footprints, motif: "M0 12q6-8 12 0t12 0", corner: [-14, 24] },
  height: { name: "Height", icon: Mountain, motif: "M6 15l6-6 6 6", corner: [14, 24] },
} as const;

type Props = Pick<View, "zones"> & { grid: Grid };

const amount = ({ kind, value }: ZoneView) =>
  kind === "footing" ? "" : kind === "height" ? signed(value) : `${value}`;

function Patterned({ kind, d, tile = 24 }: { kind: ZoneView["kind"]; d: string; tile?: number }) {
  const id = useId();
  return (
    <>
      <pattern id={id} width={tile} height={tile} viewBox="0 0 24 24" patternUnits="userSpaceOnUse">
        <rect width={24} height={24} />
        <path d={ZONE_LOOKS[kind].motif} />
      </pattern>
      <path d={d} fill={`url(#${id})`} />
    </>
  );
}

/** The first cell of each patch that hangs together. */
function patchesOf(grid: Grid, cells: Cell[]): Cell[] {
  const left = new Set(cells.map(String));
  return cells.filter((first) => {
    if (!left.delete(String(first))) return false;
    const patch = [first];
    for (const cell of patch)
      for (const { beyond } of sidesOf(grid, cell)) if (left.delete(String(beyond))) patch.push(beyond);
    return true;
  });
}

export function ZoneBadge({ at, icon, text }: { at: Point; icon: IconSource; text: string }) {
  const width = 22 + text.length * 9;
  return (
    <g transform={`translate(${at})`}>
      <g class="zone-badge">
        <rect x={-width / 2} y={-11} width={width} height={22} rx={11} />
        <Icon icon={icon} size={13} at={[11 - width / 2, 0]} />
        <text x={19 - width / 2} y={4.5}>
          {text}
        </text>
      </g>
    </g>
  );
}

function Zone({ grid, zone }: { grid: Grid; zone: ZoneView }) {
  return useMemo(() => {
    const { icon, corner } = ZONE_LOOKS[zone.kind];
    return (
      <g class={`zone zone-${zone.kind}`} style={{ "--value": zone.value }}>
        <Patterned kind={zone.kind} d={outlineOf(grid, zone.cells)} />
        <path class="zone-rim" d={rimOf(grid, zone.cells)} />
        {patchesOf(grid, zone.cells).map((cell) => (
          <ZoneBadge key={String(cell)} at={plus(centreOf(grid, cell), [...corner])} icon={icon} text={amount(zone)} />
        ))}
      </g>
    );
  }, [grid, zone]);
}

export function Zones({ grid, zones }: Props) {
  return (
    <g>
      {Object.entries(zones).map(([id, zone]) => (
        <Zone key={id} grid={grid} zone={zone} />
      ))}
    </g>
  );
}

export function Legend({ grid, zones }: Props) {
  const [open, setOpen] = useState(() => matchMedia("(min-width: 761px) and (min-height: 501px)").matches);
  const all = Object.values(zones);
  const kinds = [...new Set(all.map(({ kind }) => kind))];
  if (!kinds.length) return null;
  const amounts = (kind: string) => all.flatMap((zone) => (zone.kind === kind ? amount(zone) : [])).join(", ");
  return (
    <div class="zone-legend panel">
      {open && (
        <ul aria-label="Zones">
          {kinds.map((kind) => (
            <li key={kind} class="row">
              <svg class={`zone zone-${kind}`} width={24} height={18} aria-hidden="true">
                <Patterned kind={kind} d="M0 0h24v18h-24z" tile={12} />
              </svg>
              <span>
                {ZONE_LOOKS[kind].name}{" "}
                <span class="muted">{`${amounts(kind)}${kind === "height" ? ` ${grid.units}` : ""}`}</span>
              </span>
            </li>
          ))}
        </ul>
      )}
      <IconButton small side="left" icon={Layers} label="Legend" aria-expanded={open} onClick={() => setOpen(!open)} />
    </div>
  );
}
