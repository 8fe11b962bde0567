import { signal } from "@preact/signals";
import type { Refusal } from "../../net/connection.ts";
import type { TableStore } from "../../store/table.ts";
import { confirmDialog } from "../../ui/Dialog.tsx";
import { toast } from "../../ui/Toasts.tsx";
import type { LibrarySave } from "../../wire.ts";

/** Rises whenever this page changes the library, which is in no view: a dependency for its query. */
export const libraryChanges = signal(0);

/** Saves to the library, and asks before it replaces a namesake. Gives what went wrong, if anything did. */
export async function saveEntry(store: TableStore, what: Omit<LibrarySave, "type">): Promise<string | undefined> {
  try {
    await store.attempt({ type: "library.save", ...what });
    libraryChanges.value += 1;
    return undefined;
  } catch (error) {
    const { code, message } = error as Refusal;
    const question = { title: "Replace it?", body: message, action: "Replace" };
    const replace = code === "illegal" && !what.replace && (await confirmDialog(question));
    return replace ? saveEntry(store, { ...what, replace }) : message;
  }
}

/** As `saveEntry`, and says how it went. */
export async function keep(store: TableStore, name: string, what: Omit<LibrarySave, "type">): Promise<void> {
  const problem = await saveEntry(store, what);
  if (problem) toast(problem, "error");
  else toast(`${name} is in the library.`);
}

/** Of "Orc", "Orc 2" and "Orc 3", one is kept, as "Orc". */
export async function keepFighters(store: TableStore, fighters: string[]): Promise<void> {
  const stem = (fighter: string) => store.view.gm?.roster[fighter]?.name.replace(/ \d+$/, "") ?? "";
  for (const [name, fighter] of new Map(fighters.toReversed().map((each) => [stem(each), each])))
    await keep(store, name, { fighter, name });
}
