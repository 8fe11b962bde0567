import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { type TableStore, useTable } from "../../store/table.ts";
import type { Closable } from "../../ui/Dialog.tsx";
import { Field, ReasonField } from "../../ui/Field.tsx";
import { Switch } from "../../ui/Switch.tsx";
import type { EditView } from "../../wire.ts";
import { CommandDialog } from "../forms/CommandDialog.tsx";
import { SchemaForm } from "../forms/SchemaForm.tsx";
import { type Data, defaultsOf } from "../forms/schema.ts";
import "./TokenRulings.css";

export const titleFor = (store: TableStore, { label, tokens }: EditView) =>
  `${label}: ${tokens.map((token) => store.nameOf(token)).join(", ")}`;

/** The form for one of the rule set's edits, to the tokens that it suits. */
export function DirectEdit({ edit, onClose }: Closable & { edit: EditView }) {
  const store = useTable();
  const { tokens, options: form } = edit;
  const others = Object.keys(store.tokens).filter((id) => !tokens.includes(id) && !store.tokens[id]?.prop);
  const [changes, setChanges] = useState<Data>({});
  const options = { ...defaultsOf(form), ...changes };
  const [other, setOther] = useState(others.find((id) => id === store.target.value) ?? others[0] ?? null);
  const [reason, setReason] = useState("");
  const [review, setReview] = useState(false);
  const fields = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => fields.current?.querySelector<HTMLElement>("input, select")?.focus(), []);
  return (
    <CommandDialog
      title={titleFor(store, edit)}
      size="medium"
      action="Apply"
      command={{ type: "ruling.edit", edit: edit.edit, tokens, other: edit.other && other, options, reason, review }}
      onClose={onClose}
    >
      <p class="muted">{edit.summary}</p>
      {edit.other && (
        <Field label={edit.other}>
          <select value={other ?? ""} onChange={(event) => setOther(event.currentTarget.value || null)}>
            <option value="">Nobody</option>
            {others.map((id) => (
              <option key={id} value={id}>
                {store.nameOf(id)}
              </option>
            ))}
          </select>
        </Field>
      )}
      <div class="direct-edit" ref={fields}>
        <SchemaForm schema={form} value={changes} onChange={setChanges} unset="Not set" />
      </div>
      <ReasonField value={reason} onChange={setReason} />
      {!store.view.gm?.review && store.view.scene?.shown && (
        <Switch label="Review the result first" checked={review} onChange={setReview} />
      )}
    </CommandDialog>
  );
}
