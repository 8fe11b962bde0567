import type { ComponentChildren } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { Connection } from "../../net/connection.ts";
import { dropOldSeat, knownSeats, oldSeats, rememberSeat } from "../../store/knownSeats.ts";
import type { Invitation } from "../../wire.ts";
import { NotConnected } from "./NotConnected.tsx";

/** Asks the server what a key opens. The invitation is null until it has said, and if the key is rejected. */
export function usePeek(key: string): { connection: Connection; invitation: Invitation | null; rejected: boolean } {
  const [invitation, setInvitation] = useState<Invitation | null>(null);
  const connection = useMemo(() => {
    const peeking: Connection = new Connection({ key, peek: true }, (notice) => {
      peeking.close();
      if (notice.type === "invitation") setInvitation(notice);
    });
    return peeking;
  }, []);
  useEffect(() => () => connection.close(), []);
  return { connection, invitation, rejected: connection.state.value === "rejected" };
}

function OldSeat({ playerKey, seatKey, onDone }: { playerKey: string; seatKey: string; onDone: () => void }) {
  const { connection, invitation, rejected } = usePeek(seatKey);
  // A table that the server cannot read just now must not keep this browser from its others.
  const unreadable = connection.state.value === "retrying" && connection.rejection !== "";
  useEffect(() => {
    if (unreadable) return onDone();
    if (!invitation && !rejected) return;
    if (invitation?.table) {
      const { table, name } = invitation;
      const unknown = {
        table,
        tableName: name ?? "",
        key: seatKey,
        role: "player" as const,
        seat: null,
        name: "",
        at: 0,
      };
      rememberSeat({ ...(knownSeats().find(({ key }) => key === seatKey) ?? unknown), via: [playerKey] });
    }
    dropOldSeat(playerKey);
    onDone();
  }, [invitation, rejected, unreadable]);
  return rejected ? null : <NotConnected connection={connection} />;
}

/** Draws `children` once the table is known of every seat that an older Fracas remembered. */
export function AfterOldSeats({ children }: { children: ComponentChildren }) {
  const [[old, ...rest], setLeft] = useState(oldSeats);
  if (!old) return <>{children}</>;
  return <OldSeat key={old.playerKey} playerKey={old.playerKey} seatKey={old.key} onDone={() => setLeft(rest)} />;
}
