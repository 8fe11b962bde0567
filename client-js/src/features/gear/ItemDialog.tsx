import { LibraryBig } from "lucide-preact";
import { type ComponentChildren, createPortal } from "preact";
import { useState } from "preact/hooks";
import type { Refusal } from "../../net/connection.ts";
import { useTable } from "../../store/table.ts";
import { Button } from "../../ui/Button.tsx";
import { type Closable, Dialog } from "../../ui/Dialog.tsx";
import { type Data, inFormWords, same } from "../forms/schema.ts";
import { ItemFields, tidy } from "./ItemFields.tsx";
import { keep } from "./keep.ts";
import { formOf, type Kind, useDescription } from "./kinds.ts";
import { Preview } from "./Preview.tsx";
import "./gear.css";

interface Props extends Closable {
  kind: Kind;
  title: string;
  /** The words on the button that saves it. */
  action: string;
  /** With none, it is a new one. */
  start?: Data;
  /** It is given only what the rules accept, and answers with what else is wrong, if anything is. */
  onSave: (data: Data) => string | undefined | Promise<string | undefined>;
  /** It is an entry of the library already. */
  inLibrary?: boolean;
  children?: ComponentChildren;
}

/** Makes or changes a weapon, a power or an effect, beside a live preview. A refusal leaves the form as it is. */
export function ItemDialog({ kind, title, action, start, onSave, onClose, inLibrary, children }: Props) {
  const store = useTable();
  const form = formOf(store.rules, kind);
  const [value, setValue] = useState(start ?? {});
  const [refusal, setRefusal] = useState<string | null>(null);
  const [busy, setBusy] = useState(false);
  const data = tidy(form, value);
  const described = useDescription(kind, data);
  const change = (next: Data) => {
    setValue(next);
    setRefusal(null);
  };
  const save = async () => {
    if (busy) return;
    setBusy(true);
    const problem = await store.ask({ type: "describe", kind, data }).then(
      (answer) => answer.problem ?? onSave(data),
      ({ message }: Refusal) => message,
    );
    setBusy(false);
    if (problem) setRefusal(problem);
    else onClose();
  };
  const problem = refusal ?? described?.problem;
  const footer = (
    <>
      {store.isGm && !inLibrary && (
        <Button
          variant="quiet"
          icon={LibraryBig}
          class="item-keep"
          disabled={!data.name || Boolean(problem)}
          onClick={() => keep(store, String(data.name), { kind, data })}
        >
          Save to the library
        </Button>
      )}
      <Button onClick={onClose}>Cancel</Button>
      <Button type="submit" variant="primary" aria-busy={busy}>
        {action}
      </Button>
    </>
  );
  // It may be opened from within another form, which cannot hold it.
  return createPortal(
    <Dialog
      title={title}
      size="large"
      onClose={onClose}
      onSubmit={save}
      unsaved={!same(value, start ?? {})}
      footer={footer}
    >
      <div class="item-editor">
        <div class="stack">
          <ItemFields kind={kind} form={form} value={value} onChange={change} fresh={!start} />
          {children}
        </div>
        <Preview
          name={String(data.name) || `New ${kind}`}
          described={described}
          problem={problem ? inFormWords(form, problem) : null}
          refused={refusal !== null}
        />
      </div>
    </Dialog>,
    document.body,
  );
}
