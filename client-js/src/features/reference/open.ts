import { h } from "preact";
import { openDialog } from "../../ui/Dialog.tsx";
import type { Ref } from "../../wire.ts";
import { Reference } from "./Reference.tsx";

/** Opens the rules reference, at a chart's row or an article if one is given. */
export function openReference(at?: Ref): void {
  openDialog((close) => h(Reference, { at, onClose: close }));
}
