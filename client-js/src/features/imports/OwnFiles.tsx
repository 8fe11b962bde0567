import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Closable } from "../../ui/Dialog.tsx";
import { lazy } from "../../ui/lazy.tsx";
import { NewCharacter } from "../characters/open.tsx";

const ImportLibrary = lazy(async () => (await import("./ImportLibrary.tsx")).ImportLibrary);

/** The server looks as far into each end. */
const SNIFFED = 2 ** 16;

async function formatOf(file: File): Promise<string> {
  const ends = new Blob([file.slice(0, SNIFFED), file.slice(-SNIFFED)]);
  const text = await ends.text().catch(() => "");
  return /"format"\s*:\s*"fracas-(character|library)"/.exec(text.replaceAll("\0", ""))?.[1] ?? "other";
}

/** Fracas's own character and library files have dialogs of their own. The children are for any other file. */
export function OwnFile({ file, onClose, children }: Closable & { file: File; children: ComponentChildren }) {
  const [format, setFormat] = useState<string | null>(null);
  useEffect(() => void formatOf(file).then(setFormat), []);
  if (format === "character") return <NewCharacter start={file} onClose={onClose} />;
  if (format === "library") return <ImportLibrary file={file} onClose={onClose} />;
  return format && children;
}
