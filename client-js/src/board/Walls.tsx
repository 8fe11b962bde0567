import { DoorClosed, DoorOpen, Lock } from "lucide-preact";
import { useMemo } from "preact/hooks";
import { Icon } from "../ui/Icon.tsx";
import type { View, WallView } from "../wire.ts";
import { between, CELL, distance, fromWire, lineThrough, type Point, plus } from "./geometry.ts";
import "./Walls.css";

/** Walls share a path with their neighbours, so that the browser can skip the blocks that are off screen. */
const BLOCK = 25;
/** How far an open door has swung, in radians. */
const AJAR = 1.35;
const DOOR_ICONS = { closed: DoorClosed, open: DoorOpen, locked: Lock };

export const lineOf = ({ a, b }: WallView) => lineThrough([fromWire(a), fromWire(b)]);

/** A door's leaves and, when it stands open, the arcs that they swung through. A wide door has two. */
function leavesOf({ a, b, door }: WallView): { leaves: string; arcs: string } {
  const [from, to] = [fromWire(a), fromWire(b)];
  if (door !== "open") return { leaves: lineThrough([from, to]), arcs: "" };
  const wide = distance(from, to) > 1.4 * CELL;
  const swung = (hinge: Point, towards: Point, sense: number) => {
    const reach = Math.min(CELL * 0.8, distance(from, to) / (wide ? 2 : 1));
    const shut = Math.atan2(towards[1] - hinge[1], towards[0] - hinge[0]);
    const tip = (angle: number) => plus(hinge, [Math.cos(angle), Math.sin(angle)], reach);
    const open = tip(shut + sense * AJAR);
    return { leaf: lineThrough([hinge, open]), arc: `M${tip(shut)}A${reach} ${reach} 0 0 ${+(sense > 0)} ${open}` };
  };
  const all = wide ? [swung(from, to, 1), swung(to, from, -1)] : [swung(from, to, 1)];
  return { leaves: all.map(({ leaf }) => leaf).join(""), arcs: all.map(({ arc }) => arc).join("") };
}

/** A stub at each end of a door, which lies along it. */
function postsOf({ a, b }: WallView): string {
  const [from, to] = [fromWire(a), fromWire(b)];
  const share = 1 / (distance(from, to) || 1);
  return lineThrough([from, between(from, to, share)]) + lineThrough([to, between(to, from, share)]);
}

export function Walls({ walls }: Pick<View, "walls">) {
  return useMemo(() => {
    const paths = new Map<string, string>();
    for (const wall of Object.values(walls)) {
      const block = wall.a.map((along) => Math.floor(along / BLOCK));
      const add = (look: string, d: string) => paths.set(`${look}/${block}`, (paths.get(`${look}/${block}`) ?? "") + d);
      if (wall.kind !== "door") add(wall.kind, lineOf(wall));
      else {
        const { leaves, arcs } = leavesOf(wall);
        add("swing", arcs);
        add(wall.clear ? "edge barred" : "edge", leaves);
        add(`leaf${wall.clear ? " barred" : ""}${wall.secret ? " secret" : ""}`, leaves);
        add("posts", postsOf(wall));
      }
    }
    const draw = (layer: string, ...looks: string[]) => (
      <g class={layer}>
        {looks.flatMap((look) =>
          [...paths].map(([key, d]) => key.startsWith(`${look}/`) && <path key={key} class={look} d={d} />),
        )}
      </g>
    );
    return (
      <g class="board-walls">
        {draw("shadow", "wall")}
        {draw("leaves", "swing", "edge", "edge barred", "leaf", "leaf secret", "leaf barred", "leaf barred secret")}
        {draw("under", "window")}
        {draw("over", "window")}
        {draw("under", "wall")}
        {draw("over", "wall")}
        {draw("joints", "wall")}
        {draw("under", "posts")}
        {draw("over", "posts")}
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
