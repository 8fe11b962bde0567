import {
  Gavel,
  MonitorPause,
  Pause,
  Redo2,
  RotateCcwClock,
  ScanEye,
  ScrollText,
  Settings2,
  Skull,
  Stamp,
  UserPlus,
  Users,
} from "lucide-preact";
import type { ComponentType } from "preact";
import { DisplayDialog } from "../../features/display/DisplayMenu.tsx";
import { PassTime, timeCanPass } from "../../features/rulings/PassTime.tsx";
import { redo, UndoButton } from "../../features/rulings/Undo.tsx";
import { useTable } from "../../store/table.ts";
import { useOpenDialog } from "../../store/useOpenDialog.tsx";
import { Button, IconButton } from "../../ui/Button.tsx";
import type { Closable } from "../../ui/Dialog.tsx";
import { KeyTip } from "../../ui/KeyTip.tsx";
import { lazy } from "../../ui/lazy.tsx";
import { Menu, MenuItem } from "../../ui/Menu.tsx";
import { Tooltip } from "../../ui/Tooltip.tsx";
import type { TableControl } from "../../wire.ts";
import { cramped } from "./cramped.ts";
import "./GmTools.css";

const History = lazy(async () => (await import("../../features/rulings/History.tsx")).History);
const RulingsLog = lazy(async () => (await import("../../features/rulings/RulingsLog.tsx")).RulingsLog);
const Invite = lazy(async () => (await import("../../features/seats/Invite.tsx")).Invite);
const TableSettings = lazy(async () => (await import("../../features/settings/TableSettings.tsx")).TableSettings);
const OverlaySetup = lazy(async () => (await import("../../features/broadcast/OverlaySetup.tsx")).OverlaySetup);
const Simulator = lazy(async () => (await import("../../features/simulator/Simulator.tsx")).Simulator);

/** A control is in the bar or in the menu, never both. Only a mode that is on also shows in the bar, as a reminder. */
export function GmTools({ onViewAs }: { onViewAs: (viewer: string) => void }) {
  const store = useTable();
  const open = useOpenDialog();
  const { gm, table } = store.view;
  if (!gm) return null;
  const show = (Panel: ComponentType<Closable>) => () => open((close) => <Panel onClose={close} />);
  const invite = (start: "links" | "seats") => () =>
    open((close) => (
      <Invite
        start={start}
        onViewAs={onViewAs}
        onDisplay={show(DisplayDialog)}
        onOverlay={show(OverlaySetup)}
        onClose={close}
      />
    ));
  const control = (change: Omit<TableControl, "type">) => () => store.send({ type: "table.control", ...change });
  const pause = control({ paused: !table.paused });
  const review = control({ review: !gm.review });
  const hold = control({ holding: !gm.holding });
  const roomy = !cramped.value;
  return (
    <div class="gm-tools" role="toolbar" aria-label="GM tools">
      {roomy && gm.holding && (
        <Tooltip tip="Spectators see the holding screen. Click to bring them back." side="bottom">
          <Button small variant="danger" icon={MonitorPause} onClick={hold}>
            Off air
          </Button>
        </Tooltip>
      )}
      {roomy && gm.review && (
        <IconButton
          icon={Stamp}
          label="Review mode"
          side="bottom"
          tip="Review mode: you see each result before the others do. Click to end it."
          aria-pressed
          onClick={review}
        />
      )}
      <UndoButton />
      {roomy && (
        <>
          <IconButton
            icon={Redo2}
            label="Redo"
            side="bottom"
            tip={<KeyTip label={gm.redo ? `Redo: ${gm.redo}` : "Nothing to redo"} press="Ctrl Shift Z" />}
            disabled={!gm.redo}
            onClick={() => redo(store)}
          />
          <IconButton icon={RotateCcwClock} label="History" side="bottom" onClick={show(History)} />
          <IconButton
            icon={Pause}
            label="Pause"
            side="bottom"
            tip={table.paused ? "Resume play" : "Pause: players cannot act"}
            aria-pressed={table.paused}
            onClick={pause}
          />
        </>
      )}
      <Menu label="GM menu" trigger={(props) => <IconButton {...props} icon={Gavel} label="GM menu" side="bottom" />}>
        {!roomy && (
          <>
            <MenuItem icon={Redo2} disabled={!gm.redo} onSelect={() => redo(store)}>
              Redo
            </MenuItem>
            <MenuItem icon={RotateCcwClock} onSelect={show(History)}>
              History and bookmarks…
            </MenuItem>
          </>
        )}
        <MenuItem icon={ScrollText} onSelect={show(RulingsLog)}>
          All rulings…
        </MenuItem>
        {timeCanPass(store) && (
          <MenuItem icon="rest" disabled={store.combat !== null} onSelect={show(PassTime)}>
            Pass time…
          </MenuItem>
        )}
        <MenuItem icon={Skull} onSelect={show(Simulator)}>
          How deadly is this?
        </MenuItem>
        <hr />
        {!roomy && (
          <MenuItem icon={Pause} checked={table.paused} onSelect={pause}>
            Pause
          </MenuItem>
        )}
        <MenuItem icon={Stamp} checked={gm.review} onSelect={review}>
          Review mode
        </MenuItem>
        <MenuItem icon={MonitorPause} checked={gm.holding} onSelect={hold}>
          Holding screen
        </MenuItem>
        <hr />
        <MenuItem icon={ScanEye} onSelect={() => onViewAs("spectator")}>
          View as…
        </MenuItem>
        <MenuItem icon={Users} onSelect={invite("seats")}>
          Seats…
        </MenuItem>
        <MenuItem icon={Settings2} onSelect={show(TableSettings)}>
          Table settings…
        </MenuItem>
      </Menu>
      <Button variant="primary" icon={UserPlus} class="gm-invite" aria-label="Invite" onClick={invite("links")}>
        {roomy && "Invite"}
      </Button>
    </div>
  );
}
