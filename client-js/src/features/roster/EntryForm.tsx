import { useState } from "preact/hooks";
import { useTable } from "../../store/table.ts";
import { Button } from "../../ui/Button.tsx";
import { type Closable, Dialog, openDialog } from "../../ui/Dialog.tsx";
import { Field, TextField } from "../../ui/Field.tsx";
import { Problem } from "../../ui/Notices.tsx";
import type { EntryView } from "../../wire.ts";
import { SchemaControl } from "../forms/SchemaForm.tsx";
import { type Data, inFormWords } from "../forms/schema.ts";
import { ItemDialog } from "../gear/ItemDialog.tsx";
import { saveEntry } from "../gear/keep.ts";
import type { Kind } from "../gear/kinds.ts";
import { SheetForm, useReading } from "../gear/SheetForm.tsx";
import { Avatar } from "../tokens/Avatar.tsx";
import { TokenIconButton } from "../tokens/LookFields.tsx";
import { CREATURE_KINDS } from "../tokens/StockField.tsx";
import { SIZE } from "../tokens/TokenDialog.tsx";

const GROUP = { enum: CREATURE_KINDS.map(([id]) => id), labels: Object.fromEntries(CREATURE_KINDS) };
const ACTION = "Save to the library";

/** With no entry it is a new one. Only this table's own is changed, and any other is copied. */
export function openEntryForm(kind: EntryView["kind"], entry?: EntryView): void {
  const title = !entry ? `New ${kind}` : entry.source === "own" ? `Edit ${entry.name}` : `A copy of ${entry.name}`;
  openDialog((close) =>
    kind === "fighter" ? (
      <FighterForm title={title} entry={entry} onClose={close} />
    ) : (
      <ItemForm kind={kind} title={title} entry={entry} onClose={close} />
    ),
  );
}

interface Props extends Closable {
  title: string;
  entry?: EntryView;
}

function ItemForm({ kind, entry, ...dialog }: Props & { kind: Kind }) {
  const store = useTable();
  const save = (data: Data) => saveEntry(store, entry ? { entry: entry.id, data } : { kind, data });
  return <ItemDialog {...dialog} inLibrary kind={kind} action={ACTION} start={entry?.data} onSave={save} />;
}

type Fields = Pick<EntryView, "name" | "summary" | "group" | "size" | "notes" | "data" | "icon">;
const BLANK: Fields = { name: "", summary: "", group: "person", size: 1, notes: "", data: {}, icon: null };

function FighterForm({ title, entry, onClose }: Props) {
  const store = useTable();
  const [changes, setChanges] = useState<Partial<Fields>>({});
  const [problem, setProblem] = useState<string | null>(null);
  const fields = { ...(entry ?? BLANK), ...changes };
  const reading = useReading(fields.data);
  const set = (name: keyof Fields) => (value: unknown) => setChanges((before) => ({ ...before, [name]: value }));
  const save = async () => {
    // A copy under another name keeps the icon that followed from the first.
    const start = entry ? { entry: entry.id, icon: entry.icon } : { kind: "fighter" as const };
    const refusal = await saveEntry(store, { ...start, ...changes });
    if (refusal) setProblem(inFormWords(store.rules?.sheet ?? {}, refusal));
    else onClose();
  };
  const footer = (
    <>
      {problem && (
        <div class="token-outcome">
          <Problem text={problem} />
        </div>
      )}
      <Button onClick={onClose}>Cancel</Button>
      <Button type="submit" variant="primary" disabled={!fields.name.trim()}>
        {ACTION}
      </Button>
    </>
  );
  return (
    <Dialog title={title} onClose={onClose} onSubmit={save} unsaved={Object.keys(changes).length > 0} footer={footer}>
      <div class="stack">
        <div class="fields">
          <TextField label="Name" value={fields.name} onChange={set("name")} required autofocus />
          <Field label="Listed under">
            <SchemaControl schema={GROUP} value={fields.group} onChange={set("group")} />
          </Field>
          <Field label="Size on the board">
            <SchemaControl schema={SIZE} value={fields.size} onChange={set("size")} />
          </Field>
        </div>
        <TextField label="In a line" maxLength={300} value={fields.summary} onChange={set("summary")} />
        <Field label="Private notes">
          <textarea
            rows={2}
            maxLength={4000}
            value={fields.notes}
            onInput={(e) => set("notes")(e.currentTarget.value)}
          />
        </Field>
        <div class="row">
          <Avatar token={faceOf({ portrait: null, ...fields })} size={38} />
          <TokenIconButton value={fields.icon} onChange={set("icon")} />
        </div>
        <SheetForm value={fields.data} reading={reading} onChange={set("data")} />
      </div>
    </Dialog>
  );
}

export const faceOf = ({ name, portrait, icon }: Pick<EntryView, "name" | "portrait" | "icon">) => ({
  name,
  portrait,
  side: "",
  icon,
});
