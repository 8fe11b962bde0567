import { BookUser, ChevronDown, FileUp, Grid3x3, Layers, Map as MapIcon, Settings2 } from "lucide-preact";
import { Button, IconButton } from "../../ui/Button.tsx";
import { Icon } from "../../ui/Icon.tsx";
import { Menu, MenuItem } from "../../ui/Menu.tsx";
import type { SceneView } from "../../wire.ts";
import { openLineUp } from "../grid/LineUp.tsx";
import { ImportOnDrop, openImport } from "../imports/ImportDialog.tsx";
import { openRoster } from "../roster/Roster.tsx";
import { openSceneSettings } from "./SceneSettings.tsx";
import { openScenes } from "./Scenes.tsx";
import "./SceneTools.css";

/** The GM's ways in to scenes, the roster and imports, for the top bar. */
export function SceneTools({ scene }: { scene: SceneView }) {
  return (
    <div class="scene-tools">
      <Button class="scene-switch" icon={MapIcon} aria-label={`Scenes: ${scene.name}`} onClick={openScenes}>
        <span class="truncate">{scene.name}</span>
      </Button>
      <Menu
        label="Scene menu"
        trigger={(props) => (
          <Button {...props} class="square scene-more" aria-label="Scene menu">
            <Icon icon={MapIcon} />
            <Icon icon={ChevronDown} />
          </Button>
        )}
      >
        <MenuItem icon={Layers} onSelect={openScenes}>
          All scenes…
        </MenuItem>
        <MenuItem icon={Settings2} onSelect={openSceneSettings}>
          Scene settings…
        </MenuItem>
        <MenuItem icon={Grid3x3} disabled={!scene.picture} hint={!scene.picture && "no picture"} onSelect={openLineUp}>
          Line up the grid…
        </MenuItem>
        <hr />
        <MenuItem icon={BookUser} onSelect={openRoster}>
          Roster…
        </MenuItem>
        <MenuItem icon={FileUp} onSelect={() => openImport()}>
          Import a map or fighters…
        </MenuItem>
      </Menu>
      <IconButton class="scene-wide" icon={BookUser} label="Roster" side="bottom" onClick={openRoster} />
      <IconButton
        class="scene-wide"
        icon={FileUp}
        label="Import"
        tip="Import a map or a roster"
        side="bottom"
        onClick={() => openImport()}
      />
      <ImportOnDrop />
    </div>
  );
}
