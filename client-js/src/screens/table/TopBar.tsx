import { Plus } from "lucide-preact";
import { freeCell } from "../../board/geometry.ts";
import { TunnelState } from "../../features/links/Tunnel.tsx";
import { UndoButton } from "../../features/rulings/Undo.tsx";
import { PreparingBanner } from "../../features/scenes/PreparingBanner.tsx";
import { SceneTools } from "../../features/scenes/SceneTools.tsx";
import { openNewToken } from "../../features/tokens/TokenDialog.tsx";
import { CombatButton } from "../../features/turns/CombatButton.tsx";
import { useTable } from "../../store/table.ts";
import { Button } from "../../ui/Button.tsx";
import { Logo } from "../../ui/Logo.tsx";
import { GmTools } from "./GmTools.tsx";
import { ConnectionState, Presence } from "./Presence.tsx";
import { TableMenu } from "./TableMenu.tsx";
import "./TopBar.css";

interface Props {
  /** Opens the screen of a seat, or of "spectator". */
  onViewAs: (viewer: string) => void;
}

export function TopBar(props: Props) {
  return (
    <div class="top-bars">
      <Bar {...props} />
      <PreparingBanner />
    </div>
  );
}

function Bar({ onViewAs }: Props) {
  const store = useTable();
  const { scene, table, tokens } = store.view;
  return (
    <header class="top-bar">
      <Logo />
      <div class="top-title">
        <h1 class="truncate">{table.name}</h1>
        <p class="row">
          <ConnectionState />
          {store.isGm && <TunnelState connection={store.connection} />}
          <span class="truncate">{table.rules_name}</span>
        </p>
      </div>
      {store.isGm && scene && (
        <div class="top-tools">
          <SceneTools scene={scene} />
          <Button icon={Plus} aria-label="Add token" onClick={() => openNewToken(freeCell(scene.grid, tokens))}>
            <span class="roomy">Add token</span>
          </Button>
          <CombatButton />
          <GmTools onViewAs={onViewAs} />
        </div>
      )}
      <div class="top-common">
        <Presence />
        {store.plays && !store.isGm && <UndoButton />}
        <TableMenu />
      </div>
    </header>
  );
}
