import {
  Archive,
  BookOpen,
  Clapperboard,
  Download,
  House,
  Layers,
  LayoutList,
  Menu as MenuIcon,
  User,
  UserRoundPlus,
  Volume2,
} from "lucide-preact";
import { openNewCharacter } from "../../features/characters/open.tsx";
import { hostKey, openLink } from "../../features/links/address.ts";
import { MySeat } from "../../features/links/MySeat.tsx";
import { Reference } from "../../features/reference/open.ts";
import { saveFile, saveTable } from "../../store/saveFile.ts";
import { muted, toggleMuted } from "../../store/sound.ts";
import { useTable } from "../../store/table.ts";
import { useOpenDialog } from "../../store/useOpenDialog.tsx";
import { IconButton } from "../../ui/Button.tsx";
import { lazy } from "../../ui/lazy.tsx";
import { Menu, MenuItem } from "../../ui/Menu.tsx";

const OverlaySetup = lazy(async () => (await import("../../features/broadcast/OverlaySetup.tsx")).OverlaySetup);
const Replays = lazy(async () => (await import("../../features/replays/Replays.tsx")).Replays);

export function TableMenu() {
  const store = useTable();
  const open = useOpenDialog();
  const { seat } = store;
  return (
    <Menu
      label="Table menu"
      trigger={(props) => <IconButton {...props} icon={MenuIcon} label="Table menu" side="bottom" />}
    >
      <MenuItem icon={BookOpen} onSelect={() => open((close) => <Reference onClose={close} />)}>
        Rules reference
      </MenuItem>
      <MenuItem icon={Clapperboard} onSelect={() => open((close) => <Replays onClose={close} />)}>
        Replay a fight
      </MenuItem>
      <MenuItem icon={Download} hint="Markdown" onSelect={() => saveFile(store, { type: "log-export" })}>
        Export the log
      </MenuItem>
      {store.role === "spectator" && !store.readOnly && (
        <MenuItem icon={Layers} onSelect={() => open((close) => <OverlaySetup onClose={close} />)}>
          Stream overlay…
        </MenuItem>
      )}
      {store.isGm && (
        <MenuItem icon={Archive} onSelect={() => saveTable(store)}>
          Download the whole table
        </MenuItem>
      )}
      {!store.readOnly && (
        <>
          <hr />
          <MenuItem icon={Volume2} checked={!muted.value} onSelect={toggleMuted}>
            Sounds
          </MenuItem>
        </>
      )}
      {store.plays && !store.isGm && (
        <MenuItem icon={UserRoundPlus} onSelect={() => openNewCharacter()}>
          Bring a character…
        </MenuItem>
      )}
      {store.plays && seat && (
        <MenuItem icon={User} onSelect={() => open((close) => <MySeat seat={seat} onClose={close} />)}>
          Your seat
        </MenuItem>
      )}
      {!store.readOnly && (
        <MenuItem icon={LayoutList} onSelect={() => openLink(null)}>
          Your tables
        </MenuItem>
      )}
      {store.isGm && hostKey() && (
        <MenuItem icon={House} hint="New tables" onSelect={() => openLink(hostKey())}>
          Host page
        </MenuItem>
      )}
    </Menu>
  );
}
