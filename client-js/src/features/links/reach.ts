import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { Connection } from "../../net/connection.ts";
import { toast } from "../../ui/Toasts.tsx";
import type { AddressAnswer } from "../../wire.ts";

/** Where the server says that others can reach it. Only a GM's page, the host's and a display know. */
export const reach = signal<AddressAnswer | null>(null);
/** The tunnel's address has changed, and nobody has looked at the links since. */
export const moved = signal(false);
let lastTunnel: string | null = null;

function hear(now: AddressAnswer): void {
  const was = reach.peek()?.tunnel;
  reach.value = now;
  if (now.tunnel === "down" && was !== "down") toast(`The tunnel is down. ${now.problem}`, "error");
  if (now.tunnel === "off" && was === "up") toast("The tunnel is closed, and its links have stopped working.");
  if (now.tunnel !== "up") return;
  if (lastTunnel && lastTunnel !== now.public) {
    moved.value = true;
    toast("The tunnel has a new address. Send your friends their links again.", "error");
  } else if (was === "down") toast("The tunnel is up.");
  lastTunnel = now.public;
}

/** Keeps `reach` current. Use it once for a connection: the server answers each query when something changes. */
export function useReach(connection: Connection | null | undefined): void {
  const open = connection?.state.value === "open";
  useEffect(() => {
    if (!connection || !open) return;
    let wanted = true;
    const ask = (after?: string) =>
      connection.ask({ type: "address", after }).then(
        (now) => {
          if (!wanted) return;
          hear(now);
          ask(now.stamp);
        },
        () => {},
      );
    ask();
    return () => {
      wanted = false;
    };
  }, [connection, open]);
}
