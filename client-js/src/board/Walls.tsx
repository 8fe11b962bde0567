import { DoorClosed, DoorOpen, Lock } from "lucide-preact";
import { useMemo } from "preact/hooks";
import { Icon } from "../ui/Icon.tsx";
import type { View, WallView } from "../wire.ts";
import { between, distance, fromWire, lineThrough, type Point } from "./geometry.ts";
import "./Walls.css";

/** Walls share a path with their neighbours, so that the browser can skip the blocks that are off screen. */
const BLOCK = 25;
const DOOR_ICONS = { closed: DoorClosed, open: DoorOpen, locked: Lock };

export const lineOf = ({ a, b }: WallView) => lineThrough([fromWire(a), fromWire(b)]);

export function Walls({ walls }: Pick<View, "walls">) {
  return useMemo(() => {
    const paths = new Map<string, string>();
    for (const wall of Object.values(walls)) {
      const look = [wall.kind, wall.door === "open" && "open", wall.secret && "secret"].filter(Boolean).join(" ");
      const key = `${look}/${wall.a.map((along) => Math.floor(along / BLOCK))}`;
      paths.set(key, (paths.get(key) ?? "") + lineOf(wall));
    }
    const draw = (layer: string) => (
      <g class={layer}>
        {[...paths].map(([key, d]) => (
          <path key={key} class={key.split("/")[0]} d={d} />
        ))}
      </g>
    );
    return (
      <g class="board-walls">
        {draw("under")}
        {draw("over")}
      </g>
    );
  }, [walls]);
}

export interface DoorControls {
  onSwing: (wall: string) => void;
  /** By the other mouse button. */
  onLock: (wall: string) => void;
}

export interface Disc {
  centre: Point;
  radius: number;
}

/** The middle of the door or, if that is under the token, the nearest place on the token's rim. */
function handleAt(middle: Point, disc?: Disc): Point {
  const away = disc ? distance(middle, disc.centre) : Infinity;
  if (!disc || away >= disc.radius) return middle;
  return away < 1 ? [middle[0] + disc.radius, middle[1]] : between(disc.centre, middle, disc.radius / away);
}

interface DoorsProps extends Pick<View, "walls"> {
  /** The doors in the tab order. A map may have hundreds of others. */
  near: string[];
  /** The token that would use them, which must not cover a handle. */
  clearOf?: Disc;
  /** Without them the handles are only pictures. */
  controls?: DoorControls;
}

/** A handle on each door. */
export function Doors({ walls, near, clearOf, controls }: DoorsProps) {
  const handle = (id: string, { a, b, door, secret }: WallView) => {
    if (!door) return null;
    const label = `${secret ? "Secret door" : "Door"}, ${door}`;
    const button = controls && {
      role: "button" as const,
      tabindex: near.includes(id) ? 0 : -1,
      onClick: (event: MouseEvent) => event.detail < 2 && !event.altKey && controls.onSwing(id),
      onContextMenu: () => controls.onLock(id),
      onKeyDown: (event: KeyboardEvent) => {
        if (event.key !== "Enter" && event.key !== " ") return;
        event.preventDefault();
        controls.onSwing(id);
      },
    };
    return (
      <g key={id} transform={`translate(${handleAt(fromWire(between(a, b)), clearOf)})`}>
        <g class={`board-door ${door} ${secret ? "secret" : ""}`} aria-label={label} {...(button || { role: "img" })}>
          <title>{label}</title>
          <circle class="grip" r={26} />
          <circle r={15} />
          <Icon icon={DOOR_ICONS[door]} size={17} at={[0, 0]} />
          {secret && (
            <text x={14} y={-8}>
              S
            </text>
          )}
        </g>
      </g>
    );
  };
  return useMemo(
    () => <g>{Object.entries(walls).map(([id, wall]) => handle(id, wall))}</g>,
    [walls, controls, String(near), String(clearOf?.centre), clearOf?.radius],
  );
}
