import { Clapperboard, Link, Lock, Maximize, QrCode, Tv } from "lucide-preact";
import type { Camera } from "../../board/camera.ts";
import { toWire } from "../../board/geometry.ts";
import { type TableStore, useTable } from "../../store/table.ts";
import { useOpenDialog } from "../../store/useOpenDialog.tsx";
import { IconButton } from "../../ui/Button.tsx";
import { lazy } from "../../ui/lazy.tsx";
import { Menu, MenuItem } from "../../ui/Menu.tsx";
import type { DisplaySet } from "../../wire.ts";

export const DisplayDialog = lazy(async () => (await import("./DisplayDialog.tsx")).DisplayDialog);

/** The server takes no place further than this from the board's corner, in cells. */
const FARTHEST = 2000;

function seenBy(camera: Camera): DisplaySet["camera"] {
  const corner = (x: number, y: number) =>
    toWire([x, y]).map((along) => Math.max(-FARTHEST, Math.min(FARTHEST, along))) as [number, number];
  const [left, top, right, bottom] = camera.box;
  return [corner(left, top), corner(right, bottom)];
}

const direct = (store: TableStore, change: Omit<DisplaySet, "type">) => store.send({ type: "display.set", ...change });

/** On the GM's board, once the table has a display. */
export function DisplayMenu({ camera }: { camera: Camera }) {
  const store = useTable();
  const open = useOpenDialog();
  const { display, scene } = store.view;
  if (!display) return null;
  const held = typeof display.camera !== "string";
  return (
    <div class="board-zoom panel">
      <Menu
        label="Display"
        side="left"
        trigger={(props) => <IconButton {...props} small side="left" icon={Tv} label="Display" />}
      >
        <MenuItem
          icon={Clapperboard}
          checked={display.camera === "action"}
          onSelect={() => direct(store, { camera: "action" })}
        >
          Follow the action
        </MenuItem>
        <MenuItem
          icon={Maximize}
          checked={display.camera === "board"}
          onSelect={() => direct(store, { camera: "board" })}
        >
          Show the whole map
        </MenuItem>
        <MenuItem
          icon={Lock}
          checked={held}
          disabled={!scene?.shown}
          onSelect={() => direct(store, { camera: seenBy(camera) })}
        >
          Hold on what I see
        </MenuItem>
        <hr />
        <MenuItem icon={QrCode} checked={display.invite} onSelect={() => direct(store, { invite: !display.invite })}>
          QR code for players
        </MenuItem>
        <MenuItem icon={Link} onSelect={() => open((close) => <DisplayDialog onClose={close} />)}>
          The display’s link…
        </MenuItem>
      </Menu>
    </div>
  );
}
