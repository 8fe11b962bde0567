import { signal } from "@preact/signals";
import { useEffect, useMemo, useState } from "preact/hooks";
import { isOverlay, openLink, takeKey } from "./features/links/address.ts";
import { DropVeil } from "./features/uploads/drops.tsx";
import { Connection, type Greeting } from "./net/connection.ts";
import { AskName } from "./screens/join/AskName.tsx";
import { dropClaim, makeClaim, openClaim } from "./screens/join/claim.ts";
import { NotConnected } from "./screens/join/NotConnected.tsx";
import { AfterOldSeats, usePeek } from "./screens/join/Peek.tsx";
import { useRemembered } from "./screens/join/useRemembered.ts";
import { TableScreen } from "./screens/table/TableScreen.tsx";
import { forgetSeat, joinId, knownSeats, playersSeatAt, rememberSeat } from "./store/knownSeats.ts";
import { openTable, TableContext } from "./store/table.ts";
import { Dialogs } from "./ui/Dialog.tsx";
import { lazy } from "./ui/lazy.tsx";
import { Toasts, toast } from "./ui/Toasts.tsx";
import type { Invitation } from "./wire.ts";

const Display = lazy(async () => (await import("./screens/display/Display.tsx")).Display);
const Home = lazy(async () => (await import("./screens/join/Home.tsx")).Home);
const HostPage = lazy(async () => (await import("./screens/host/HostPage.tsx")).HostPage);
const Overlay = lazy(async () => (await import("./screens/overlay/Overlay.tsx")).Overlay);

const visit = signal({ key: takeKey(), count: 0 });
const enter = (key: string | null) => {
  visit.value = { key, count: visit.peek().count + 1 };
};
addEventListener("hashchange", () => enter(takeKey()));

function Host({ hostKey }: { hostKey: string }) {
  const connection = useMemo(() => new Connection({ key: hostKey }), [hostKey]);
  useEffect(() => () => connection.close(), [connection]);
  if (connection.state.value === "rejected") return <NotConnected connection={connection} />;
  return (
    <>
      <HostPage connection={connection} />
      <Dialogs />
    </>
  );
}

interface TableProps {
  greeting: Greeting;
  invitation: Invitation;
  /** The player link that this seat came by, if any. */
  playerKey?: string;
  /** Gives up a claim that has not been admitted. */
  onCancel?: () => void;
}

function Table({ greeting, invitation, playerKey, onCancel }: TableProps) {
  const { connection, store } = useMemo(() => openTable({ ...greeting, presence: !isOverlay }), []);
  useEffect(() => () => connection.close(), [connection]);
  useRemembered(connection, store.value, invitation.table ?? "", playerKey);
  const table = store.value;
  useEffect(() => {
    const given = table?.view.seats[table.seat ?? ""]?.name;
    if (given && greeting.name && !greeting.reclaim && given !== greeting.name) toast(`You are seated as ${given}.`);
  }, [table]);
  if (!table || connection.state.value === "rejected") {
    const claimed = !table && greeting.reclaim ? (greeting.name ?? "") : undefined;
    const onBack = claimed ? onCancel : playerKey && table ? () => openLink(playerKey) : undefined;
    const watched = table?.role === "spectator";
    return <NotConnected connection={connection} watched={watched} claimed={claimed} onBack={onBack} />;
  }
  return (
    <TableContext.Provider value={table}>
      {invitation.opens === "display" ? <Display /> : isOverlay ? <Overlay /> : <TableScreen />}
      {!table.table.holding && <Dialogs />}
    </TableContext.Provider>
  );
}

function Join({ playerKey, invitation }: { playerKey: string; invitation: Invitation }) {
  const [greeting, setGreeting] = useState(() => openClaim(playerKey));
  const onName = (name: string, returning: boolean) =>
    setGreeting(returning ? makeClaim(playerKey, name) : { key: playerKey, name, join: joinId(playerKey) });
  const onCancel = () => {
    dropClaim();
    setGreeting(null);
  };
  if (!greeting) return <AskName invitation={invitation} onName={onName} />;
  return <Table greeting={greeting} invitation={invitation} playerKey={playerKey} onCancel={onCancel} />;
}

/** A player link leads to the seat that this browser has at its table, and only otherwise to a new one. */
function Visit({ linkKey }: { linkKey: string }) {
  const [key] = useState(() => knownSeats().find(({ via }) => via.includes(linkKey))?.key ?? linkKey);
  const { connection, invitation, rejected } = usePeek(key);
  const seated = useMemo(
    () => (invitation?.opens === "join" ? playersSeatAt(invitation.table) : undefined),
    [invitation],
  );
  const remembered = key !== linkKey;
  useEffect(() => {
    if (rejected) forgetSeat(key);
    if (seated) rememberSeat({ ...seated, via: [linkKey] });
    if (seated || (rejected && remembered)) enter(linkKey);
  }, [seated, rejected]);
  if (seated || (rejected && remembered)) return null;
  if (!invitation) return <NotConnected connection={connection} />;
  if (invitation.opens === "host") return <Host hostKey={key} />;
  if (invitation.opens === "join") return <Join playerKey={key} invitation={invitation} />;
  return <Table greeting={{ key }} invitation={invitation} playerKey={remembered ? linkKey : undefined} />;
}

export function App() {
  const { key, count } = visit.value;
  return (
    <>
      <AfterOldSeats>{key ? <Visit key={count} linkKey={key} /> : <Home key={count} />}</AfterOldSeats>
      <DropVeil />
      {!isOverlay && <Toasts />}
    </>
  );
}
