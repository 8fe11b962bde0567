import { Eye, Grid3x3, ImagePlus, Trash } from "lucide-preact";
import { useState } from "preact/hooks";
import { SIGHTS } from "../../board/sightModes.ts";
import { useTable } from "../../store/table.ts";
import { Button } from "../../ui/Button.tsx";
import { type Closable, openDialog } from "../../ui/Dialog.tsx";
import { Field, TextField } from "../../ui/Field.tsx";
import { Icon } from "../../ui/Icon.tsx";
import { Problem } from "../../ui/Notices.tsx";
import { Segments } from "../../ui/Segments.tsx";
import type { Grid, SceneEdit, SceneView } from "../../wire.ts";
import { CommandDialog } from "../forms/CommandDialog.tsx";
import { SchemaControl } from "../forms/SchemaForm.tsx";
import { GridFields } from "../grid/GridFields.tsx";
import { openLineUp } from "../grid/LineUp.tsx";
import { useDrops } from "../uploads/drops.tsx";
import { FileButton, UploadBar } from "../uploads/FileControls.tsx";
import { PICTURE_TYPES } from "../uploads/files.ts";
import { useUploads } from "../uploads/useUploads.ts";
import { Thumbnail } from "./Thumbnail.tsx";
import "./SceneSettings.css";

const SIGHT_HINTS = {
  off: "Players see the whole board, but for hidden tokens and what you cover by hand.",
  own: "Each player sees what their own tokens can see, and remembers the ground.",
  party: "Every player sees what any of the party can see, and remembers the ground.",
};

export function openSceneSettings(): void {
  openDialog((close) => <SceneSettings onClose={close} />);
}

/** A change to the picture takes effect at once. */
function PictureSettings({ picture, grid }: Pick<SceneView, "picture" | "grid">) {
  const store = useTable();
  const { run, cancel, progress, busy, refusal } = useUploads();
  const lay = (file: File | null) =>
    run(async (upload) => store.attempt({ type: "scene.picture", upload: file && (await upload(file)) }));
  const choose = async ([file]: [File, ...File[]]) => {
    if ((await lay(file)) && !picture) openLineUp();
  };
  useDrops("Drop this scene’s picture", choose);
  return (
    <>
      <div class="scene-picture">
        <Thumbnail picture={picture?.id ?? null} kind={grid.kind} />
        <div class="stack">
          <p class="muted small">
            {picture ? `${picture.pixels.join(" × ")} pixels` : "No picture. A PNG, JPEG or WebP goes under the grid."}
          </p>
          <div class="row wrap">
            {picture && (
              <Button icon={Grid3x3} onClick={openLineUp}>
                Line up the grid
              </Button>
            )}
            <FileButton icon={ImagePlus} accept={PICTURE_TYPES} disabled={busy} onFiles={choose}>
              {picture ? "Replace" : "Choose a picture"}
            </FileButton>
            {picture && (
              <Button variant="quiet" icon={Trash} disabled={busy} onClick={() => lay(null)}>
                Remove
              </Button>
            )}
          </div>
        </div>
      </div>
      <UploadBar progress={progress} onCancel={cancel} />
      <Problem text={refusal} />
      <p class="advice">
        <Icon icon={Eye} />
        The picture itself is not secret. Once the scene is shown, every player’s browser has all of it, and fog only
        covers it on the screen. Keep traps and secret rooms out of the picture.
      </p>
    </>
  );
}

function SceneSettings({ onClose }: Closable) {
  const { scene } = useTable().view;
  return scene && <Settings key={scene.id} scene={scene} onClose={onClose} />;
}

function Settings({ scene, onClose }: Closable & { scene: SceneView }) {
  const [changes, setChanges] = useState<Pick<SceneEdit, "name" | "sight" | "sight_range">>({});
  // A grid that was typed here gives way to one that was lined up since.
  const [typed, setTyped] = useState<{ over: string; grid: Grid } | null>(null);
  const over = JSON.stringify(scene.grid);
  const newGrid = typed?.over === over ? typed.grid : undefined;
  const { name, sight, sight_range } = { ...scene, ...changes };
  const grid = newGrid ?? scene.grid;
  const change = (more: typeof changes) => setChanges({ ...changes, ...more });
  const changed = newGrid || Object.keys(changes).length > 0;
  return (
    <CommandDialog
      title="Scene settings"
      action="Save"
      size="medium"
      command={
        changed && name.trim() ? { type: "scene.edit", ...changes, name: changes.name?.trim(), grid: newGrid } : null
      }
      dismiss={changed ? "Cancel" : "Close"}
      onClose={onClose}
    >
      <TextField label="Name" value={name} onChange={(name) => change({ name })} required />
      <h3 class="eyebrow scene-heading">Picture</h3>
      <PictureSettings picture={scene.picture} grid={scene.grid} />
      <h3 class="eyebrow scene-heading">Board</h3>
      <GridFields grid={grid} onChange={(grid) => setTyped({ over, grid })} />
      <h3 class="eyebrow scene-heading">Sight</h3>
      <div class="scene-sight">
        <div class="stack">
          <Segments label="Sight" options={SIGHTS} value={sight} onChange={(sight) => change({ sight })} />
          <p class="muted small">{SIGHT_HINTS[sight]}</p>
        </div>
        {sight !== "off" && (
          <Field label="Range in cells" hint={`${Number((sight_range * grid.scale).toFixed(2))} ${grid.units}`}>
            <SchemaControl
              schema={{ type: "integer", minimum: 1, maximum: 60 }}
              value={sight_range}
              onChange={(range) => change({ sight_range: range as number })}
            />
          </Field>
        )}
      </div>
    </CommandDialog>
  );
}

export function NewScene({ like, onDone, onClose }: Closable & { like: Grid; onDone: () => void }) {
  const [name, setName] = useState("");
  const [grid, setGrid] = useState(like);
  return (
    <CommandDialog
      title="New scene"
      action="Create"
      size="medium"
      command={name.trim() ? { type: "scene.create", name: name.trim(), grid } : null}
      onDone={onDone}
      onClose={onClose}
    >
      <TextField label="Name" value={name} onChange={setName} required autofocus />
      <GridFields grid={grid} onChange={setGrid} />
      <p class="muted small">You prepare it in private. The players stay where they are until you show it.</p>
    </CommandDialog>
  );
}
