import { Fullscreen, Pause, Volume2, VolumeX, WifiOff } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { friendsAddress, linkTo } from "../../features/links/address.ts";
import { Qr } from "../../features/links/Qr.tsx";
import { reach, useReach } from "../../features/links/reach.ts";
import { TableBoard } from "../../features/table-board/TableBoard.tsx";
import { Avatar } from "../../features/tokens/Avatar.tsx";
import { playbackOf } from "../../store/playback.ts";
import { muted, toggleMuted } from "../../store/sound.ts";
import { useTable } from "../../store/table.ts";
import { useAsk } from "../../store/useAsk.ts";
import { Button } from "../../ui/Button.tsx";
import { Icon, type IconSource } from "../../ui/Icon.tsx";
import { DisplayRecap } from "./DisplayRecap.tsx";
import "./Display.css";

const STIRRED_MS = 3000;

/** Whether anyone has touched the page lately. */
function useStirred(): boolean {
  const [stirred, setStirred] = useState(true);
  useEffect(() => {
    let timer = 0;
    const stir = () => {
      setStirred(true);
      clearTimeout(timer);
      timer = setTimeout(() => setStirred(false), STIRRED_MS);
    };
    stir();
    const kinds = ["pointermove", "pointerdown", "keydown"];
    for (const kind of kinds) addEventListener(kind, stir, true);
    return () => {
      clearTimeout(timer);
      for (const kind of kinds) removeEventListener(kind, stir, true);
    };
  }, []);
  return stirred;
}

/** A browser lets go of the lock whenever the page is hidden, and has none to give over plain HTTP. */
function useAwake(): void {
  useEffect(() => {
    // where-supported
    const keepAwake = () => navigator.wakeLock?.request().catch(() => {});
    keepAwake();
    document.addEventListener("visibilitychange", keepAwake);
    return () => document.removeEventListener("visibilitychange", keepAwake);
  }, []);
}

/** One line, for those who look up from their phones. */
function Caption() {
  const store = useTable();
  // It must not tell who has won before the last blow has landed.
  const { waiting, combat, log } = playbackOf(store).unlanded.value[0]?.was ?? store.view;
  const { table } = store;
  const notice = (icon: IconSource, words: string) => (
    <p class="display-caption">
      <Icon icon={icon} />
      <span class="truncate">{words}</span>
    </p>
  );
  if (store.connection?.state.value === "retrying") return notice(WifiOff, "Connection lost. Trying again…");
  if (table.paused) return notice(Pause, "The GM has paused the table");
  const last = log.at(-1);
  if (!waiting) return !combat && last?.tone === "end" ? notice("flag", last.text) : null;
  const token = store.tokens[waiting.token ?? ""];
  return (
    <p class="display-caption">
      {token && <Avatar token={token} size={44} />}
      <span class="truncate">{waiting.text}</span>
      {combat && <span class="muted">{combat.clock}</span>}
    </p>
  );
}

function Invitation() {
  const store = useTable();
  const { answer, error } = useAsk({ type: "links" }, store.connection?.state.value);
  useReach(store.connection);
  const key = answer?.links[0]?.key;
  const local = reach.value && !friendsAddress();
  return (
    <section class="display-invitation panel" aria-label="Invitation">
      {key && friendsAddress() && <Qr text={linkTo(key)} label="QR code of the player link" />}
      <h2>{local ? "Phones cannot reach this table yet" : "Scan to take a seat"}</h2>
      <p class="muted">
        {local
          ? "The server listens on this computer only. The GM’s Invite button says how to let others in."
          : (error ?? store.table.name)}
      </p>
    </section>
  );
}

/** For the television at a real table: the map alone, as the party sees it. */
export function Display() {
  const { table, display } = useTable().view;
  const stirred = useStirred();
  useAwake();
  useEffect(() => {
    document.title = `${table.name} · Display`;
  }, [table.name]);
  const fill = () => (document.fullscreenElement ? document.exitFullscreen() : document.body.requestFullscreen());
  return (
    <main class={`display ${stirred ? "stirred" : ""} ${display?.invite ? "inviting" : ""}`}>
      <h1 class="visually-hidden">{table.name}</h1>
      <TableBoard follow />
      <div class="display-foot" aria-live="polite">
        <Caption />
      </div>
      <DisplayRecap />
      {display?.invite && <Invitation />}
      <div class="display-buttons">
        <Button icon={muted.value ? VolumeX : Volume2} onClick={toggleMuted}>
          {muted.value ? "Unmute" : "Mute"}
        </Button>
        {document.fullscreenEnabled && (
          <Button icon={Fullscreen} onClick={fill}>
            Full screen
          </Button>
        )}
      </div>
    </main>
  );
}
