import { ArrowDown, ArrowLeft, ArrowRight, ArrowUp, Expand, Shrink, WandSparkles } from "lucide-preact";
import { useState } from "preact/hooks";
import type { Box, Point } from "../../board/geometry.ts";
import { useTable } from "../../store/table.ts";
import { useAttempt } from "../../store/useAttempt.ts";
import { Button, IconButton } from "../../ui/Button.tsx";
import { type Closable, Dialog, openDialog } from "../../ui/Dialog.tsx";
import { Field } from "../../ui/Field.tsx";
import { Problem } from "../../ui/Notices.tsx";
import { pictureAddress } from "../../ui/pictures.ts";
import { Segments } from "../../ui/Segments.tsx";
import { Switch } from "../../ui/Switch.tsx";
import { toast } from "../../ui/Toasts.tsx";
import type { MapPicture, SceneView } from "../../wire.ts";
import { SchemaControl } from "../forms/SchemaForm.tsx";
import { findSquares } from "./findSquares.ts";
import { GridField } from "./GridFields.tsx";
import { type Dragging, LineUpCanvas } from "./LineUpCanvas.tsx";
import {
  both,
  covering,
  type Lattice,
  latticeOf,
  MOST_ACROSS,
  measured,
  moved,
  pitchOf,
  placementOf,
  squaredOff,
  startingNear,
  stretched,
} from "./lattice.ts";
import "./LineUp.css";

const TOOLS = [
  ["box", "Measure"],
  ["move", "Move"],
  ["stretch", "Stretch"],
  ["pan", "Pan"],
] as const;

const ADVICE: Record<Dragging | "hexes", string> = {
  box: "Drag a box over 3 × 3 of the picture’s squares.",
  hexes: "Drag a box round 3 of the picture’s hexes that stand in a line, flat side to flat side.",
  move: "Drag the grid until its lines lie on the picture’s.",
  stretch: "Far from the dot, drag a line of the grid onto the picture’s line.",
  pan: "Drag to look around.",
};

/** Each has a key, and moves the grid so many steps right and down, or its far side so many steps out. */
const NUDGES = [
  ["ArrowLeft", ArrowLeft, "Move left", -1, 0, 0],
  ["ArrowUp", ArrowUp, "Move up", 0, -1, 0],
  ["ArrowDown", ArrowDown, "Move down", 0, 1, 0],
  ["ArrowRight", ArrowRight, "Move right", 1, 0, 0],
  ["-", Shrink, "Smaller cells", 0, 0, -1],
  ["+", Expand, "Larger cells", 0, 0, 1],
] as const;

export function openLineUp(): void {
  openDialog((close) => <LineUp onClose={close} />);
}

function LineUp({ onClose }: Closable) {
  const { scene } = useTable().view;
  return scene?.picture ? (
    <Bench key={scene.picture.id} scene={scene} picture={scene.picture} onClose={onClose} />
  ) : null;
}

function Bench({ scene, picture, onClose }: Closable & { scene: SceneView; picture: MapPicture }) {
  const { walls, zones, drawings } = useTable().view;
  const { attempt, busy, refusal } = useAttempt();
  const { pixels } = picture;
  const furnished = [walls, zones, drawings].some((things) => Object.keys(things).length > 0);
  const [chosen, setChosen] = useState(scene.grid);
  const [laid, setLaid] = useState(() => latticeOf(picture));
  const [pin, setPin] = useState(laid.origin);
  const [fit, setFit] = useState(!furnished);
  const [tool, setTool] = useState<Dragging>(furnished ? "move" : "box");
  const [finding, setFinding] = useState(false);
  const [lattice, grid] = fit ? covering(laid, chosen, pixels) : [laid, chosen];

  const cellsOn = ({ cell }: Lattice, axis: 0 | 1) => pixels[axis] / cell[axis] / pitchOf(grid.kind, axis);
  const lay = (next: Lattice) => {
    if (both((axis) => cellsOn(next, axis)).every((count) => count >= 0.5 && count <= MOST_ACROSS)) setLaid(next);
  };
  const measure = (box: Box) => {
    lay(startingNear(measured(box, grid.kind, pixels), grid.kind, lattice.origin));
    setPin([(box[0] + box[2]) / 2, (box[1] + box[3]) / 2]);
  };
  const find = async () => {
    setFinding(true);
    const found = await findSquares(pictureAddress(picture.id), pixels).catch(() => null);
    setFinding(false);
    if (!found) return toast("No squares stand out on this picture. Measure them, or type the cells across.", "error");
    lay(startingNear(squaredOff(found, pixels), "square", lattice.origin));
    setPin(both((axis) => pixels[axis] / 2));
  };
  const count = (axis: 0 | 1, cells: number) => {
    const size = pixels[axis] / cells / pitchOf(grid.kind, axis);
    lay({ origin: [0, 0], cell: [axis ? lattice.cell[0] : size, size] });
    setPin([0, 0]);
  };
  const nudge = ([, , , right, down, out]: (typeof NUDGES)[number], steps = 1) => {
    const step = steps * Math.max(0.5, Math.round(lattice.cell[0] / 100));
    const by: Point = [right * step, down * step];
    lay(moved(stretched(lattice, 1 + (2 * out * step) / Math.max(...pixels), pin), by));
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const found = NUDGES.find(([key]) => key === (event.key === "=" ? "+" : event.key));
    if (!found || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    nudge(found, event.shiftKey && event.key !== "+" ? 10 : 1);
  };
  const save = async () => {
    if (await attempt({ type: "scene.edit", grid, placement: placementOf(lattice, pixels) })) onClose();
  };
  const footer = (
    <>
      <span class="grow muted small" role="status">
        {grid.columns} × {grid.rows} cells of {Number(lattice.cell[0].toFixed(1))} px
      </span>
      <Button onClick={onClose}>Cancel</Button>
      <Button type="submit" variant="primary" aria-busy={busy}>
        Save the grid
      </Button>
    </>
  );
  return (
    <Dialog title="Line up the grid" size="full" onClose={onClose} onSubmit={save} footer={footer}>
      <div class="line-up">
        <LineUpCanvas {...{ picture, grid, lattice, pin, tool, onKeyDown }} onChange={lay} onBox={measure} />
        <div class="line-up-controls stack">
          {grid.kind === "square" && (
            <Button icon={WandSparkles} aria-busy={finding} onClick={find}>
              {finding ? "Looking…" : "Find the squares for me"}
            </Button>
          )}
          <Segments label="What dragging does" options={TOOLS} value={tool} onChange={setTool} />
          <p class="line-up-advice">{ADVICE[tool === "box" && grid.kind !== "square" ? "hexes" : tool]}</p>
          <fieldset class="line-up-nudges" aria-label="Nudge the grid">
            {NUDGES.map((each) => (
              <IconButton key={each[0]} variant="plain" icon={each[1]} label={each[2]} onClick={() => nudge(each)} />
            ))}
          </fieldset>
          <h3 class="eyebrow">Or type it in</h3>
          <div class="line-up-pair">
            {([0, 1] as const).map((axis) => (
              <Field key={axis} label={axis ? "Cells down" : "Cells across"}>
                <SchemaControl
                  schema={{ type: "number", minimum: 0.5, maximum: MOST_ACROSS }}
                  value={Number(cellsOn(lattice, axis).toFixed(2))}
                  onChange={(cells) => count(axis, cells as number)}
                />
              </Field>
            ))}
          </div>
          <h3 class="eyebrow">The board</h3>
          <GridField name="kind" grid={chosen} onChange={setChosen} />
          <div class="line-up-pair">
            <GridField name="scale" grid={chosen} onChange={setChosen} />
            <GridField name="units" grid={chosen} onChange={setChosen} />
          </div>
          <Switch
            label="Fit the board to the picture"
            hint={furnished && "Walls, zones and drawings keep their cells. It is the picture that moves."}
            checked={fit}
            onChange={setFit}
          />
          <Problem text={refusal} />
        </div>
      </div>
    </Dialog>
  );
}
