import { openDialog } from "../../ui/Dialog.tsx";
import { lazy } from "../../ui/lazy.tsx";

const SheetDialog = lazy(async () => (await import("./SheetDialog.tsx")).SheetDialog);

export function openSheet(id: string): void {
  openDialog((close) => <SheetDialog id={id} onClose={close} />);
}
