import { h } from "preact";
import { openDialog } from "../../ui/Dialog.tsx";
import { lazy } from "../../ui/lazy.tsx";
import type { Start } from "./Reference.tsx";

export const Reference = lazy(async () => (await import("./Reference.tsx")).Reference);

/** Opens the rules reference, at a chart's row, an article or the settings if one is given. */
export function openReference(at?: Start): void {
  openDialog((close) => h(Reference, { at, onClose: close }));
}
