import { Floored } from "../../board/Floors.tsx";
import { FLOORS, type Floor } from "../../board/floorArt.ts";
import { cellAt } from "../../board/geometry.ts";
import { type Stage, useGesture } from "../../board/gesture.ts";
import { roomAround } from "../../board/Rooms.tsx";
import { useTable } from "../../store/table.ts";
import { inWords } from "../../ui/format.ts";
import { Segments } from "../../ui/Segments.tsx";
import { Switch } from "../../ui/Switch.tsx";
import { toast } from "../../ui/Toasts.tsx";
import { Brush, Brushes, brushHint, paint } from "./Brush.tsx";
import { settings } from "./currentTool.ts";
import { Panel } from "./Panel.tsx";
import "./FloorTool.css";

const WAYS = [
  ["room", "A room"],
  ["cells", "Cells"],
  ["ground", "The ground"],
] as const;

const NO_ROOM = "No walls close this place in. Shut any gap with a wall or a door, or choose Cells or The ground.";

const flooring = settings({ floor: "planks" as Floor, way: "room" as (typeof WAYS)[number][0], wipe: false });
const inHand = () => (flooring.now.wipe ? null : flooring.now.floor);

/** A press lays the floor as far as the walls. */
function Bucket({ grid, camera }: Stage) {
  const store = useTable();
  useGesture(camera, () => ({
    end: (point) => {
      const [cell, floor] = [cellAt(grid, point), inHand()];
      if (!cell) return;
      const room = roomAround(grid, store.view.walls, cell);
      if (room) paint(store, room, (cells) => ({ type: "floor.paint", floor, cells }));
      else toast(NO_ROOM, "error");
    },
  }));
  return null;
}

export function FloorsLayer(stage: Stage) {
  const { way } = flooring.now;
  if (way === "cells")
    return <Brush {...stage} command={(cells) => ({ type: "floor.paint", floor: inHand(), cells })} />;
  return way === "room" ? <Bucket {...stage} /> : null;
}

export function FloorsPanel() {
  const store = useTable();
  const { way, wipe } = flooring.now;
  const floor = way === "ground" ? store.view.scene?.floor : flooring.now.floor;
  const deed = wipe ? "take up its floor" : `lay ${floor}`;
  const hint = {
    room: `Press inside some walls to ${deed}.`,
    cells: `${brushHint()} to ${deed}.`,
    ground: store.view.scene?.picture
      ? "The map picture covers the ground."
      : "Pick what lies wherever no floor is laid.",
  }[way];
  const pick = (floor: Floor) =>
    way === "ground" ? store.send({ type: "floor.paint", floor, cells: null }) : flooring.set({ floor, wipe: false });
  return (
    <Panel title="Floors" hint={hint}>
      <fieldset class="floor-palette" aria-label="Floors">
        {(Object.keys(FLOORS) as Floor[]).sort().map((each) => (
          <button type="button" key={each} aria-pressed={each === floor} onClick={() => pick(each)}>
            <svg viewBox="0 0 150 100" aria-hidden="true">
              <Floored floor={each} d="M0 0h150v100H0z" />
            </svg>
            {inWords(each)}
          </button>
        ))}
      </fieldset>
      <Segments label="Where" options={WAYS} value={way} onChange={(way) => flooring.set({ way })} />
      {way === "cells" && <Brushes />}
      {way !== "ground" && <Switch label="Wipe" checked={wipe} onChange={(wipe) => flooring.set({ wipe })} />}
    </Panel>
  );
}
