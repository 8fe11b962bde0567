import { type Point, toWire } from "../../board/geometry.ts";
import type { TableStore } from "../../store/table.ts";
import { toast } from "../../ui/Toasts.tsx";

export function ping(store: TableStore, at: Point): void {
  if (store.view.scene?.shown) store.connection?.ping(toWire(at));
  else toast("Nobody else can see this scene yet.");
}
