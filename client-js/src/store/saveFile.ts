import { showRefusal } from "../net/connection.ts";
import type { AskCharacter, AskHouseRules, AskLibraryExport, AskLogExport, AskLosses, AskRoster } from "../wire.ts";
import type { TableStore } from "./table.ts";

/** Excel needs a byte order mark to read UTF-8, and decoding a message may have dropped it. */
const marked = (text: string) => text.replace(/^\uFEFF?/, "\uFEFF");

function fetchFile(filename: string, address: string): void {
  const link = document.createElement("a");
  link.href = address;
  link.download = filename;
  link.click();
}

function download(filename: string, text: string): void {
  const address = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  fetchFile(filename, address);
  setTimeout(() => URL.revokeObjectURL(address), 10_000);
}

export function saveTable(store: TableStore): void {
  store.ask({ type: "export" }).then(({ filename, url }) => fetchFile(filename, url), showRefusal);
}

export function saveFile(
  store: TableStore,
  ask: AskLogExport | AskLosses | AskHouseRules | AskRoster | AskCharacter | AskLibraryExport,
): void {
  store
    .ask(ask)
    .then(({ filename, text }) => download(filename, filename.endsWith(".csv") ? marked(text) : text), showRefusal);
}
