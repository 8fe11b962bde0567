import { Hourglass, MousePointerClick, Pause, WifiOff } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { ActionBar } from "../../features/actions/ActionBar.tsx";
import { Aiming } from "../../features/actions/Aiming.tsx";
import { NoFighter, Proposals } from "../../features/characters/Proposals.tsx";
import { openImport } from "../../features/imports/ImportDialog.tsx";
import { useAttention } from "../../features/prompts/attention.ts";
import { Countdown } from "../../features/prompts/Countdown.tsx";
import { Prompt } from "../../features/prompts/Prompt.tsx";
import { RecapOffer } from "../../features/replays/RecapOffer.tsx";
import { DraftPanel } from "../../features/review/DraftPanel.tsx";
import { RestOffer } from "../../features/rulings/PassTime.tsx";
import { Claims } from "../../features/seats/Claims.tsx";
import { MergeOffer } from "../../features/seats/MergeSeat.tsx";
import { finishPick } from "../../features/table-board/moves.ts";
import { TableBoard } from "../../features/table-board/TableBoard.tsx";
import { HandOut } from "../../features/tokens/HandOut.tsx";
import { useSelectionFollowsTurn } from "../../features/tokens/selection.ts";
import { toolOf } from "../../features/tools/currentTool.ts";
import { ToolPanel, ToolRail } from "../../features/tools/Tools.tsx";
import { SettleBout } from "../../features/turns/Bouts.tsx";
import { TurnOrder } from "../../features/turns/TurnOrder.tsx";
import { playbackOf } from "../../store/playback.ts";
import { useTable } from "../../store/table.ts";
import { useOpenDialog } from "../../store/useOpenDialog.tsx";
import { Button } from "../../ui/Button.tsx";
import { Icon, type IconSource } from "../../ui/Icon.tsx";
import { lazy } from "../../ui/lazy.tsx";
import { byTouch } from "../../ui/touch.ts";
import { HoldingScreen } from "./HoldingScreen.tsx";
import { Shortcuts } from "./Shortcuts.tsx";
import { SidePanel } from "./SidePanel.tsx";
import { TopBar } from "./TopBar.tsx";
import { useDockHeight } from "./useDockHeight.ts";
import { ViewAs } from "./ViewAs.tsx";
import "./TableScreen.css";
import "./Phones.css";

const Hints = lazy(async () => (await import("../../features/hints/Hints.tsx")).Hints);

/** A quick tunnel that dies comes back at another address, which this page cannot find by trying. */
const LOST = location.hostname.endsWith(".trycloudflare.com")
  ? "Cut off. If it lasts, ask for a new link"
  : "Connection lost. Trying again…";

function Banner() {
  const store = useTable();
  const { waiting, table, combat, log } = store.view;
  const verdict = combat ? undefined : log.findLast(({ kind }) => kind !== "chat");
  const pill = (look: string, icon: IconSource, words: ComponentChildren) => (
    <p class={`banner ${look}`}>
      <Icon icon={icon} size={14} />
      <span class="truncate">{words}</span>
      <Countdown />
    </p>
  );
  if (store.connection?.state.value === "retrying") return pill("lost", WifiOff, LOST);
  if (table.paused) return pill("loud", Pause, "The GM has paused the table");
  if (store.view.scene?.shown === false) return null;
  if (waiting)
    return pill(waiting.yours ? "waiting loud" : "waiting", waiting.yours ? "turn" : Hourglass, waiting.text);
  const landed = playbackOf(store).unlanded.value.length === 0;
  return verdict?.tone === "end" && landed ? pill("loud", "flag", verdict.text) : null;
}

function Hint({ icon, title, children }: { icon: IconSource; title: string; children: ComponentChildren }) {
  return (
    <section class="hint panel">
      <Icon icon={icon} size={22} />
      <div class="grow">
        <h2>{title}</h2>
        <div class="muted small">{children}</div>
      </div>
    </section>
  );
}

/** The one thing that this viewer can do now. */
function Dock() {
  const store = useTable();
  const { prompt, gm, tokens } = store.view;
  const pick = store.cellPick.value;
  const cancel = () => {
    store.cellPick.value = null;
  };
  if (store.isGm && gm?.draft) return <DraftPanel />;
  if (prompt) return <Prompt key={prompt.id} prompt={prompt} />;
  if (!store.plays) return null;
  if (pick?.power)
    return (
      <Aiming pick={pick} action={pick.power} onConfirm={() => finishPick(store, pick.cursor)} onCancel={cancel} />
    );
  if (pick) {
    return (
      <Hint icon={MousePointerClick} title={`${pick.label}: pick a cell`}>
        <p class="row">
          <span class="grow">
            {byTouch ? "Tap a cell, and then Go." : "Press it, or use the arrow keys and Enter."}
          </span>
          <Button small onClick={cancel}>
            Cancel
          </Button>
          <Button small variant="primary" onClick={() => finishPick(store, pick.cursor)}>
            Go
          </Button>
        </p>
      </Hint>
    );
  }
  const inHand = toolOf(store);
  if (inHand !== "move" && !(inHand === "select" && store.selection.length)) return <ToolPanel />;
  if (store.selection.length) return <ActionBar />;
  if (!store.isGm) return <NoFighter />;
  if (Object.keys(tokens).length > 1) return null;
  return (
    <Hint icon={MousePointerClick} title="Set the scene">
      <p class="row">
        <span class="grow">
          {byTouch
            ? "Press + to place a fighter, or bring in a map or a roster."
            : "Double-click a cell to place a fighter, or drop a map or a roster on the page."}
        </span>
        <Button small onClick={() => openImport()}>
          Choose a file
        </Button>
      </p>
    </Hint>
  );
}

function Playing() {
  const store = useTable();
  const open = useOpenDialog();
  const viewAs = (viewer: string) =>
    open((close) => (
      <ViewAs start={viewer} onClose={close}>
        <TableScreen />
      </ViewAs>
    ));
  useSelectionFollowsTurn(store);
  useAttention(store);
  const dock = useDockHeight();
  return (
    <main class={`table-screen ${store.plays ? "playing" : ""} ${store.combat ? "fighting" : ""}`}>
      <TopBar onViewAs={viewAs} />
      <div class="stage">
        <TableBoard follow={store.role === "spectator"} />
        {store.plays && <ToolRail />}
        <Shortcuts />
        <div class="stage-top">
          <TurnOrder />
          <div aria-live="polite">
            <Banner />
          </div>
          {store.isGm && <Claims />}
          <div class="stage-offers">
            <RecapOffer />
            <RestOffer />
          </div>
          <Proposals />
          {store.isGm && <HandOut Instead={MergeOffer} />}
        </div>
        <div class="stage-dock" ref={dock}>
          <SettleBout />
          <Dock />
        </div>
      </div>
      <SidePanel />
      {store.isGm && store.view.gm?.hints[0] && <Hints />}
    </main>
  );
}

export function TableScreen() {
  return useTable().table.holding ? <HoldingScreen /> : <Playing />;
}
