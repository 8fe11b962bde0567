import { Trash } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { type Box, boxAround, distance, inBox, type Point, toWire } from "../../board/geometry.ts";
import { type Stage, useGesture, usePointer } from "../../board/gesture.ts";
import { Line } from "../../board/Line.tsx";
import { lineOf } from "../../board/Walls.tsx";
import { type TableStore, useTable } from "../../store/table.ts";
import { Button } from "../../ui/Button.tsx";
import { useShortcuts } from "../../ui/keys.ts";
import { Segments } from "../../ui/Segments.tsx";
import { Switch } from "../../ui/Switch.tsx";
import type { WallEdit, WallView } from "../../wire.ts";
import { settings } from "./currentTool.ts";
import { Panel } from "./Panel.tsx";
import { Marquee } from "./PointerTools.tsx";
import { SightIsOff } from "./SightIsOff.tsx";
import { endsOf, graspOf, SAME, snapped, snappedInto, wallAt } from "./snapping.ts";

type Kind = WallView["kind"];

const KINDS = [
  ["wall", "Wall"],
  ["window", "Window"],
  ["door", "Door"],
] as const;
const DOORS = [
  ["closed", "Closed"],
  ["open", "Open"],
  ["locked", "Locked"],
] as const;

/** `anchor` is where the chain has got to. */
const mason = settings({
  mode: "wall" as Kind | "edit",
  snap: true,
  secret: false,
  locked: false,
  clear: false,
  anchor: null as Point | null,
  picked: [] as string[],
});

const segment = (a: Point, b: Point) => ({ a: toWire(a), b: toWire(b) });
const pickedOf = (store: TableStore) => mason.now.picked.filter((id) => id in store.view.walls);

function Handle({ at: [x, y] }: { at: Point }) {
  return <circle class="tool-handle" cx={x} cy={y} r={6} />;
}

function Builder({ kind, ...stage }: Stage & { kind: Kind }) {
  const store = useTable();
  const [tip, setTip] = useState<Point | null>(null);
  const { anchor, snap, secret, locked, clear } = mason.now;
  const built = kind === "door" ? ({ kind, secret, clear, door: locked ? "locked" : "closed" } as const) : { kind };
  const place = (point: Point, event: PointerEvent, from = mason.now.anchor) => {
    const [walls, toGrid] = [Object.values(store.view.walls), snap !== event.altKey];
    return kind === "wall"
      ? snapped(stage, walls, point, event, toGrid, from)
      : snappedInto(stage, walls, point, event, toGrid);
  };
  usePointer(stage.camera, "pointermove", (point, event) => setTip(place(point, event)));
  usePointer(stage.camera, "pointerleave", () => setTip(null));
  useGesture(stage.camera, (point, down) => {
    const start = place(point, down);
    return {
      move: () => mason.now.anchor !== start && mason.set({ anchor: start }),
      end: (point, dragged, event) => {
        const [from, to] = dragged ? [start, place(point, event, start)] : [anchor, start];
        const long = from && distance(from, to) > SAME;
        if (long) store.send({ type: "wall.create", ...built, segments: [segment(from, to)], cut: true });
        mason.set({ anchor: !from || (long && !dragged && kind === "wall") ? to : null });
      },
      cancel: () => mason.set({ anchor }),
    };
  });
  return (
    <g class="tool-walls">
      {anchor && tip && <Line points={[anchor, tip]} />}
      {anchor && <Handle at={anchor} />}
      {tip && <Handle at={tip} />}
    </g>
  );
}

function Editor(stage: Stage) {
  const store = useTable();
  const [box, setBox] = useState<Box | null>(null);
  const [stretched, setStretched] = useState<[Point, Point] | null>(null);
  const { walls } = store.view;
  const picked = pickedOf(store);
  const only = picked.length === 1 ? walls[picked[0] as string] : undefined;
  useGesture(stage.camera, (start, down) => {
    const grasp = graspOf(stage, down);
    const [held, fixed] = only ? endsOf(only).sort((a, b) => distance(a, start) - distance(b, start)) : [];
    if (held && fixed && distance(held, start) <= grasp) {
      const others = Object.values(walls).filter((wall) => wall !== only);
      const place = (point: Point, event: PointerEvent) =>
        (only?.kind === "wall" ? snapped : snappedInto)(stage, others, point, event, mason.now.snap !== event.altKey);
      return {
        move: (point, event) => setStretched([fixed, place(point, event)]),
        end: async (point, dragged, event) => {
          if (dragged)
            await store.send({
              type: "wall.edit",
              walls: picked,
              segment: segment(fixed, place(point, event)),
              cut: true,
            });
          setStretched(null);
        },
        cancel: () => setStretched(null),
      };
    }
    return {
      move: (point) => setBox(boxAround([start, point], 0)),
      end: (point, dragged) => {
        setBox(null);
        const drawn = boxAround([start, point], 0);
        const hit = dragged
          ? Object.entries(walls).flatMap(([id, wall]) => (endsOf(wall).every((end) => inBox(drawn, end)) ? id : []))
          : [wallAt(walls, start, grasp) ?? []].flat();
        const kept = down.shiftKey ? picked : [];
        const toggled = (id: string) => !dragged && kept.includes(id) && hit.includes(id);
        mason.set({ picked: [...new Set([...kept, ...hit])].filter((id) => !toggled(id)) });
      },
      cancel: () => setBox(null),
    };
  });
  return (
    <g class="tool-walls">
      <path class="tool-picked" d={picked.map((id) => lineOf(walls[id] as WallView)).join("")} />
      {stretched && <Line points={stretched} />}
      {(stretched ?? (only && endsOf(only)))?.map((end, index) => (
        <Handle key={index} at={end} />
      ))}
      {box && <Marquee box={box} />}
    </g>
  );
}

export function WallsLayer(stage: Stage) {
  const { mode } = mason.now;
  useEffect(() => () => mason.set({ anchor: null, picked: [] }), []);
  return mode === "edit" ? <Editor {...stage} /> : <Builder {...stage} kind={mode} />;
}

/** Ends the chain or drops the picked walls, and says whether there was anything to let go of. */
export function letGoOfWalls(): boolean {
  const { anchor, picked } = mason.now;
  mason.set({ anchor: null, picked: [] });
  return anchor !== null || picked.length > 0;
}

function Picked({ ids }: { ids: string[] }) {
  const store = useTable();
  const walls = ids.map((id) => store.view.walls[id] as WallView);
  const shared = <Key extends keyof WallView>(key: Key) =>
    walls.every((wall) => wall[key] === walls[0]?.[key]) ? walls[0]?.[key] : undefined;
  const change = (change: Partial<WallEdit>) => store.send({ ...change, type: "wall.edit", walls: ids });
  const remove = () => store.send({ type: "wall.delete", walls: ids });
  useShortcuts({ delete: remove, backspace: remove });
  return (
    <div class="tool-settings tool-picked-walls">
      <span class="small muted">{ids.length} picked</span>
      <Segments
        label="Change to"
        options={KINDS}
        value={shared("kind") as Kind}
        onChange={(kind) => change({ kind })}
      />
      {shared("kind") === "door" && (
        <>
          <Segments
            label="Door"
            options={DOORS}
            value={shared("door") as "open"}
            onChange={(door) => change({ door })}
          />
          <Switch label="Secret" checked={shared("secret") === true} onChange={(secret) => change({ secret })} />
          <Switch label="See-through" checked={shared("clear") === true} onChange={(clear) => change({ clear })} />
        </>
      )}
      <Button small variant="danger" icon={Trash} onClick={remove}>
        Delete
      </Button>
    </div>
  );
}

export function WallsPanel() {
  const picked = pickedOf(useTable());
  const { mode, snap, anchor, secret, locked, clear } = mason.now;
  const hints = {
    wall: "Press corner after corner, and the last one again to finish. Or drag one wall.",
    window: "Drag from end to end. Along a wall, it is cut into it.",
    door: "Drag from end to end. Along a wall, it is cut into it.",
    edit: "Press a wall, or drag a box round several. Drag an end to move it.",
  };
  return (
    <Panel title="Walls" hint={hints[mode]}>
      <Segments
        label="Mode"
        options={[...KINDS, ["edit", "Edit"] as const]}
        value={mode}
        onChange={(mode) => mason.set({ mode, anchor: null, picked: [] })}
      />
      <Switch label="Snap to the grid" checked={snap} onChange={(snap) => mason.set({ snap })} />
      {mode === "door" && (
        <>
          <Switch label="Secret" checked={secret} onChange={(secret) => mason.set({ secret })} />
          <Switch label="Locked" checked={locked} onChange={(locked) => mason.set({ locked })} />
          <Switch label="See-through" checked={clear} onChange={(clear) => mason.set({ clear })} />
        </>
      )}
      {anchor && (
        <Button small onClick={letGoOfWalls}>
          Finish
        </Button>
      )}
      {picked.length > 0 ? <Picked ids={picked} /> : <SightIsOff />}
    </Panel>
  );
}
