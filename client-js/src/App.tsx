import { signal, useSignalEffect } from "@preact/signals";
import { useEffect, useMemo, useState } from "preact/hooks";
import { isOverlay, takeKey } from "./features/links/address.ts";
import { DropVeil } from "./features/uploads/drops.tsx";
import { Connection, type Greeting } from "./net/connection.ts";
import { AskName, NoKey, NotConnected } from "./screens/join/JoinPages.tsx";
import { TableScreen } from "./screens/table/TableScreen.tsx";
import { forBrowser, forgetSeat, forTab, joinId } from "./store/browserStorage.ts";
import { openTable, TableContext } from "./store/table.ts";
import { Dialogs } from "./ui/Dialog.tsx";
import { lazy } from "./ui/lazy.tsx";
import { Toasts } from "./ui/Toasts.tsx";
import type { Invitation } from "./wire.ts";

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

/** `playerKey` is the player link that this seat came by, if any. */
function Table({ greeting, playerKey }: { greeting: Greeting; playerKey?: string }) {
  const { connection, store } = useMemo(() => openTable({ ...greeting, presence: !isOverlay }), []);
  useEffect(() => () => connection.close(), [connection]);
  useSignalEffect(() => {
    if (!store.value) return;
    forTab.set("key", connection.key.value);
    if (playerKey) forBrowser.set(`seat:${playerKey}`, connection.key.value);
  });
  useSignalEffect(() => {
    // The seat that this browser remembered is gone, but the player link may still make a new one.
    if (connection.state.value !== "rejected" || store.peek() || !playerKey || greeting.key === playerKey) return;
    forgetSeat(playerKey);
    enter(playerKey);
  });
  if (!store.value || connection.state.value === "rejected") return <NotConnected connection={connection} />;
  return (
    <TableContext.Provider value={store.value}>
      {isOverlay ? <Overlay /> : <TableScreen />}
      {!store.value.table.holding && <Dialogs />}
    </TableContext.Provider>
  );
}

function Join({ playerKey, invitation }: { playerKey: string; invitation: Invitation }) {
  const [name, setName] = useState<string | null>(null);
  if (name === null) return <AskName table={invitation.name} onName={setName} />;
  return <Table greeting={{ key: playerKey, name, join: joinId(playerKey) }} playerKey={playerKey} />;
}

function Peek({ linkKey }: { linkKey: string }) {
  const [invitation, setInvitation] = useState<Invitation | null>(null);
  const connection = useMemo(() => {
    const peeking: Connection = new Connection({ key: linkKey, peek: true }, (notice) => {
      peeking.close();
      if (notice.type === "invitation") setInvitation(notice);
    });
    return peeking;
  }, [linkKey]);
  useEffect(() => () => connection.close(), [connection]);
  if (!invitation) return <NotConnected connection={connection} />;
  if (invitation.opens === "host") return <Host hostKey={linkKey} />;
  if (invitation.opens === "join") return <Join playerKey={linkKey} invitation={invitation} />;
  return <Table greeting={{ key: linkKey }} />;
}

function Visit({ linkKey }: { linkKey: string }) {
  const [seatKey] = useState(() => forBrowser.get(`seat:${linkKey}`));
  return seatKey ? <Table greeting={{ key: seatKey }} playerKey={linkKey} /> : <Peek linkKey={linkKey} />;
}

export function App() {
  const { key, count } = visit.value;
  return (
    <>
      {key ? <Visit key={count} linkKey={key} /> : <NoKey />}
      <DropVeil />
      <Toasts />
    </>
  );
}
