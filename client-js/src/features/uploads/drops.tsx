import { signal } from "@preact/signals";
import { FileUp } from "lucide-preact";
import { createPortal } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Icon } from "../../ui/Icon.tsx";
import { modals } from "../../ui/modals.ts";
import { toast } from "../../ui/Toasts.tsx";
import { hasStatBlock, mayHoldFighters, pastedText } from "./files.ts";
import "./drops.css";

interface Catcher {
  /** What dropping would do: "Drop to import". */
  label: string;
  onFiles: (files: [File, ...File[]]) => void;
}

const catchers = signal<{ current: Catcher }[]>([]);

/** Takes the files that are dropped or pasted anywhere on the page. The component that came last has them. */
export function useDrops(label: string, onFiles: Catcher["onFiles"]): void {
  const catcher = useRef({ label, onFiles });
  catcher.current = { label, onFiles };
  useLayoutEffect(() => {
    catchers.value = [...catchers.peek(), catcher];
    return () => {
      catchers.value = catchers.peek().filter((other) => other !== catcher);
    };
  }, []);
}

function deliver([first, ...others]: File[]): boolean {
  const catcher = catchers.peek().at(-1)?.current;
  if (catcher && first) catcher.onFiles([first, ...others]);
  return Boolean(catcher && first);
}

/**
 * A spreadsheet puts a picture of the copied cells beside their text, so text comes first. A field keeps what is pasted
 * into it, unless that is a stat block and the field an empty one outside a dialog, as the chat box often has the focus.
 */
function onPaste(event: ClipboardEvent): void {
  const text = event.clipboardData?.getData("text/plain") ?? "";
  const field = (event.target as Element).closest?.<HTMLInputElement>("input, textarea");
  if (text && field && (field.value || field.closest("dialog") || !hasStatBlock(text))) return;
  if (deliver(mayHoldFighters(text) ? [pastedText(text)] : [...(event.clipboardData?.files ?? [])])) {
    event.preventDefault();
  }
}

/** One to a page. It also keeps the browser from leaving the table to show a file that nothing here takes. */
export function DropVeil() {
  const [over, setOver] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    let depth = 0;
    const on = (type: "dragenter" | "dragleave" | "dragover" | "drop", handle: (files: File[]) => void) => {
      const listener = (event: DragEvent) => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        handle([...event.dataTransfer.files]);
        setOver(depth > 0);
      };
      addEventListener(type, listener, listening);
    };
    on("dragenter", () => depth++);
    on("dragover", () => {
      depth ||= 1;
    });
    on("dragleave", () => {
      depth = Math.max(0, depth - 1);
    });
    on("drop", (files) => {
      depth = 0;
      if (files.length && !deliver(files))
        toast("Maps and rosters go on a table that is open with its GM link.", "error");
    });
    document.addEventListener("paste", onPaste, listening);
    return () => listening.abort();
  }, []);
  const catcher = catchers.value.at(-1)?.current;
  if (!over || !catcher) return null;
  return createPortal(
    <div class="drop-veil">
      <Icon icon={FileUp} size={44} />
      {catcher.label}
    </div>,
    modals.value.at(-1) ?? document.body,
  );
}
