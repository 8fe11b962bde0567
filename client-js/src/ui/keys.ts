import { useLayoutEffect, useRef } from "preact/hooks";
import { modals } from "./modals.ts";

export const ARROWS: Record<string, [across: number, down: number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

const TYPED_IN = "input:not([type=checkbox], [type=radio]), textarea, form";

/**
 * Hears keys pressed outside fields, menus and dialogs. Return true for a key that was used.
 * `first` hears before the rest. `overLists` hears everywhere but in a form or where text is typed.
 */
export function useKeys(
  onKey: (event: KeyboardEvent) => boolean | undefined,
  { first = false, overLists = false } = {},
): void {
  const latest = useRef(onKey);
  latest.current = onKey;
  useLayoutEffect(() => {
    const listener = (event: KeyboardEvent) => {
      // Escape shuts a dialog at once, but it stays in the list until its `close` event comes.
      const modal = modals.peek().some((dialog) => dialog.open);
      const within = (selector: string) => (event.target as Element).closest?.(selector);
      const busy = overLists ? within(TYPED_IN) : modal || within("input, select, textarea, .floating");
      if (!busy && !event.defaultPrevented && latest.current(event)) event.preventDefault();
    };
    addEventListener("keydown", listener, first);
    return () => removeEventListener("keydown", listener, first);
  }, []);
}

/** Single keys, in lower case, pressed without Ctrl, Alt or Cmd. Holding one down does not repeat it. */
export function useShortcuts(shortcuts: Record<string, ((event: KeyboardEvent) => unknown) | false | undefined>): void {
  useKeys((event) => {
    const run = shortcuts[event.key.toLowerCase()];
    if (!run || event.ctrlKey || event.metaKey || event.altKey) return false;
    if (!event.repeat) run(event);
    return true;
  });
}
