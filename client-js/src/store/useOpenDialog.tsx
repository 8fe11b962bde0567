import type { ComponentChildren } from "preact";
import { openDialog } from "../ui/Dialog.tsx";
import { TableContext, useTable } from "./table.ts";

/** Like `openDialog`, but under the caller's store, which in "view as" is not the page's. */
export function useOpenDialog(): (draw: (close: () => void) => ComponentChildren) => void {
  const store = useTable();
  return (draw) => openDialog((close) => <TableContext.Provider value={store}>{draw(close)}</TableContext.Provider>);
}
