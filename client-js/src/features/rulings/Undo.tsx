import { Undo2 } from "lucide-preact";
import { type TableStore, useTable } from "../../store/table.ts";
import { useAsk } from "../../store/useAsk.ts";
import { IconButton } from "../../ui/Button.tsx";
import { KeyTip } from "../../ui/KeyTip.tsx";
import { useKeys } from "../../ui/keys.ts";
import { toast } from "../../ui/Toasts.tsx";

async function undo(store: TableStore): Promise<void> {
  const done = await store.send({ type: "seat.undo" });
  if (done) toast(`Undone: ${done.undone}`);
}

export async function redo(store: TableStore): Promise<void> {
  const what = store.view.gm?.redo;
  if (await store.send({ type: "ruling.redo" })) toast(`Redone: ${what}`);
}

/** They also work over a dialog that is no form, such as the roster, and after a click on a tick box. */
export function useUndoKeys(): void {
  const store = useTable();
  useKeys(
    (event) => {
      const key = event.key.toLowerCase();
      if (!store.plays || !(event.ctrlKey || event.metaKey) || event.altKey || (key !== "z" && key !== "y"))
        return false;
      const back = key === "z" && !event.shiftKey;
      if (!event.repeat && (back || store.isGm)) (back ? undo : redo)(store);
      return true;
    },
    { overLists: true },
  );
}

function GmsTip() {
  const { answer } = useAsk({ type: "undo" }, useTable().revision.value);
  const label = answer?.label ? `Undo: ${answer.label}` : answer ? "Nothing to undo on this scene" : "Undo";
  return <KeyTip label={label} press="Ctrl Z" />;
}

export function UndoButton() {
  const store = useTable();
  return (
    <IconButton
      icon={Undo2}
      label="Undo"
      side="bottom"
      tip={store.isGm ? <GmsTip /> : <KeyTip label="Undo your last drawing or move" press="Ctrl Z" />}
      disabled={store.view.gm?.undo === null}
      onClick={() => undo(store)}
    />
  );
}
