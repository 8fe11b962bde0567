import { Ellipsis, EyeOff, FileUp, MonitorPlay, Pencil, Plus, Settings2, Trash } from "lucide-preact";
import { useState } from "preact/hooks";
import { useTable } from "../../store/table.ts";
import { Button, IconButton } from "../../ui/Button.tsx";
import { type Closable, confirmDialog, Dialog, openDialog } from "../../ui/Dialog.tsx";
import { TextField } from "../../ui/Field.tsx";
import { compareNames } from "../../ui/format.ts";
import { Icon } from "../../ui/Icon.tsx";
import { Menu, MenuItem } from "../../ui/Menu.tsx";
import type { SceneListing } from "../../wire.ts";
import { CommandDialog } from "../forms/CommandDialog.tsx";
import { openImport } from "../imports/ImportDialog.tsx";
import { NewScene, openSceneSettings } from "./SceneSettings.tsx";
import { openShowScene } from "./ShowScene.tsx";
import { Thumbnail } from "./Thumbnail.tsx";
import "./Scenes.css";

export function openScenes(): void {
  openDialog((close) => <Scenes onClose={close} />);
}

function Rename({ scene, was, onClose }: Closable & { scene: string; was: string }) {
  const [name, setName] = useState(was);
  const command = name.trim() ? { type: "scene.rename" as const, scene, name: name.trim() } : null;
  return (
    <CommandDialog title={`Rename “${was}”`} action="Rename" command={command} onClose={onClose}>
      <TextField label="Name" value={name} onChange={setName} required autofocus />
    </CommandDialog>
  );
}

function SceneCard({
  id,
  scene: { name, picture, grid, shown },
  onClose,
}: Closable & { id: string; scene: SceneListing }) {
  const store = useTable();
  const here = store.view.scene?.id === id;
  const go = async () => {
    const arrived = here || (await store.send({ type: "scene.prepare", scene: shown ? null : id }));
    if (arrived) onClose();
    return arrived;
  };
  const remove = async () => {
    const body = "Its picture, walls and tokens go with it. Its fighters stay in the roster, and Undo brings it back.";
    if (await confirmDialog({ title: `Delete “${name}”?`, body, action: "Delete scene", danger: true })) {
      store.send({ type: "scene.delete", scene: id });
    }
  };
  return (
    <li class={`scene-card ${shown ? "shown" : ""}`} aria-label={name} aria-current={here}>
      <button type="button" aria-label={shown ? `Go to ${name}` : `Prepare ${name} in private`} onClick={go}>
        <Thumbnail picture={picture} kind={grid} />
      </button>
      <span class="scene-card-state">
        <Icon icon={shown ? MonitorPlay : EyeOff} size={13} />
        {shown ? "Shown" : "Private"}
      </span>
      <div class="row">
        <div class="grow">
          <h3 class="truncate">{name}</h3>
          {here && <p class="muted small">You are here</p>}
        </div>
        {!shown && (
          <Button small aria-label={`Show ${name}`} onClick={() => openShowScene(id, onClose)}>
            Show
          </Button>
        )}
        <Menu
          label={name}
          trigger={(props) => <IconButton {...props} small icon={Ellipsis} label={`More for ${name}`} />}
        >
          <MenuItem
            icon={Pencil}
            onSelect={() => openDialog((close) => <Rename scene={id} was={name} onClose={close} />)}
          >
            Rename…
          </MenuItem>
          <MenuItem icon={Settings2} onSelect={async () => (await go()) && openSceneSettings()}>
            {here ? "Settings…" : "Open, with its settings…"}
          </MenuItem>
          <MenuItem icon={Trash} danger disabled={shown} hint={shown && "it is shown"} onSelect={remove}>
            Delete…
          </MenuItem>
        </Menu>
      </div>
    </li>
  );
}

function Scenes({ onClose }: Closable) {
  const { gm, scene } = useTable().view;
  if (!gm || !scene) return null;
  const scenes = Object.entries(gm.scenes).sort(([, a], [, b]) => compareNames(a.name, b.name));
  const create = () => openDialog((close) => <NewScene like={scene.grid} onDone={onClose} onClose={close} />);
  const bringIn = () => {
    onClose();
    openImport();
  };
  const footer = (
    <>
      <Button icon={Plus} onClick={create}>
        Empty scene
      </Button>
      <Button variant="primary" icon={FileUp} onClick={bringIn}>
        Import a map
      </Button>
    </>
  );
  return (
    <Dialog title="Scenes" size={scenes.length > 2 ? "large" : "medium"} onClose={onClose} footer={footer}>
      <p class="muted scenes-about">Players see one scene at a time. Open any other to prepare it in private.</p>
      <ul class="scene-cards">
        {scenes.map(([id, listing]) => (
          <SceneCard key={id} id={id} scene={listing} onClose={onClose} />
        ))}
      </ul>
    </Dialog>
  );
}
