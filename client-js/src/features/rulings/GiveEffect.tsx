import { Pencil } from "lucide-preact";
import { useState } from "preact/hooks";
import type { Refusal } from "../../net/connection.ts";
import { useTable } from "../../store/table.ts";
import { useAttempt } from "../../store/useAttempt.ts";
import { IconButton } from "../../ui/Button.tsx";
import { type Closable, Dialog } from "../../ui/Dialog.tsx";
import { ReasonField } from "../../ui/Field.tsx";
import { Problem } from "../../ui/Notices.tsx";
import type { EditView, RulingEdit } from "../../wire.ts";
import type { Data } from "../forms/schema.ts";
import { ItemDialog } from "../gear/ItemDialog.tsx";
import { StockList } from "../gear/StockList.tsx";
import { titleFor } from "./DirectEdit.tsx";

/** One press gives a stock effect. Its pencil, or a new one, opens the form. */
export function GiveEffect({ edit, onClose }: Closable & { edit: EditView }) {
  const store = useTable();
  const { attempt, refusal } = useAttempt();
  const stocked = Boolean(store.rules?.effects.length);
  const [making, setMaking] = useState<{ start?: Data } | null>(stocked ? null : {});
  const [reason, setReason] = useState("");
  const title = titleFor(store, edit);
  const command = (options: Data): RulingEdit => ({
    type: "ruling.edit",
    edit: edit.edit,
    tokens: edit.tokens,
    options,
    reason,
  });
  if (making) {
    const give = (effect: Data) =>
      store.attempt(command(effect)).then(
        () => undefined,
        ({ message }: Refusal) => message,
      );
    return (
      <ItemDialog kind="effect" title={title} action="Give" start={making.start} onSave={give} onClose={onClose}>
        <ReasonField value={reason} onChange={setReason} />
      </ItemDialog>
    );
  }
  return (
    <Dialog title={title} onClose={onClose}>
      <div class="stack">
        <Problem text={refusal} />
        <StockList
          kind="effect"
          onPick={async ({ data }) => (await attempt(command(data))) && onClose()}
          onNew={() => setMaking({})}
          beside={({ name, data }) => (
            <IconButton small icon={Pencil} label={`Change ${name} first`} onClick={() => setMaking({ start: data })} />
          )}
        />
      </div>
    </Dialog>
  );
}
