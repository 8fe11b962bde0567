import type { ComponentChildren } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { type Closable, openDialog } from "../ui/Dialog.tsx";
import { TableContext, useTable } from "./table.ts";

/** Nothing may stay above the holding screen. */
function OnAir({ onClose, children }: Closable & { children: ComponentChildren }) {
  const { holding } = useTable().table;
  useLayoutEffect(() => {
    if (holding) onClose();
  }, [holding]);
  return holding ? null : children;
}

/** Like `openDialog`, but under the caller's store, which in "view as" is not the page's. */
export function useOpenDialog(): (draw: (close: () => void) => ComponentChildren) => void {
  const store = useTable();
  return (draw) =>
    openDialog((close) => (
      <TableContext.Provider value={store}>
        <OnAir onClose={close}>{draw(close)}</OnAir>
      </TableContext.Provider>
    ));
}
