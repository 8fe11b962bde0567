import { useLayoutEffect, useRef } from "preact/hooks";
import { isOverlay, openLink } from "../../features/links/address.ts";
import type { Connection } from "../../net/connection.ts";
import { forTab } from "../../store/browserStorage.ts";
import { forgetSeat, knownSeats, rememberSeat } from "../../store/knownSeats.ts";
import type { TableStore } from "../../store/table.ts";
import { dropClaim } from "./claim.ts";

/** Keeps what the tab and the browser know of this seat in step with its key, its name and its table's. */
export function useRemembered(
  connection: Connection,
  store: TableStore | null,
  table: string,
  playerKey?: string,
): void {
  const key = connection.key.value;
  const former = useRef(key);
  const rejected = connection.state.value === "rejected";
  const seat = store?.seat ?? null;
  const name = store?.view.seats[seat ?? ""]?.name ?? "";
  useLayoutEffect(() => {
    if (store || rejected) dropClaim();
    if (rejected) {
      forgetSeat(key);
      // The link was replaced in another tab of this browser, which has the new one.
      const renewed = seat && knownSeats().find((each) => each.table === table && each.seat === seat);
      if (renewed) openLink(renewed.key);
    } else if (store) {
      forTab.set("key", key);
      const {
        role,
        table: { name: tableName },
      } = store;
      const via = playerKey ? [playerKey] : [];
      // The display's tab is often in the GM's own browser, and is no seat of theirs.
      const isDisplay = role === "spectator" && store.view.display !== null;
      if (!isOverlay && !isDisplay)
        rememberSeat({ table, tableName, key, role, seat, name, via, at: Date.now() }, former.current);
      former.current = key;
    }
  }, [key, rejected, seat, name, store?.role, store?.table.name]);
}
