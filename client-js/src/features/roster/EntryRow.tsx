import { Copy, Ellipsis, Pencil, Plus, Trash } from "lucide-preact";
import { type TableStore, useTable } from "../../store/table.ts";
import { Button, IconButton } from "../../ui/Button.tsx";
import { confirmDialog, Dialog, openDialog } from "../../ui/Dialog.tsx";
import { counted, sentence } from "../../ui/format.ts";
import { Menu, MenuItem } from "../../ui/Menu.tsx";
import { toast } from "../../ui/Toasts.tsx";
import type { EntryView } from "../../wire.ts";
import type { Data } from "../forms/schema.ts";
import { ItemLine } from "../gear/ItemLine.tsx";
import { libraryChanges } from "../gear/keep.ts";
import { Avatar } from "../tokens/Avatar.tsx";
import { SheetPreview } from "../tokens/Sheet.tsx";
import { bringOn } from "../tokens/selection.ts";
import { faceOf, openEntryForm } from "./EntryForm.tsx";

interface Props {
  entry: EntryView;
  placing: { count: number; hidden: boolean; rolling: boolean };
}

async function place(store: TableStore, { entry, placing: { count, hidden, rolling } }: Props): Promise<void> {
  const roll_hit_points = rolling && Boolean(entry.data.hit_dice);
  if (await bringOn(store, { type: "library.place", entry: entry.id, count, hidden, roll_hit_points }))
    toast(count > 1 ? `${entry.name} and ${count - 1} more are on the board.` : `${entry.name} is on the board.`);
}

/** A weapon or a power goes on the sheet of each selected token, and an effect on the tokens themselves. */
async function give(store: TableStore, { kind, name, data }: EntryView, whom: string): Promise<void> {
  const tokens = store.selection;
  const onSheet = (token: string) => {
    const base = store.tokens[token]?.sheet?.values ?? {};
    const sheet = { ...base, [`${kind}s`]: [...((base[`${kind}s`] ?? []) as Data[]), data] };
    return store.send({ type: "token.edit", token, sheet, base });
  };
  const sent =
    kind === "effect"
      ? [store.send({ type: "ruling.edit", edit: "effect", tokens, options: data })]
      : tokens.map(onSheet);
  if ((await Promise.all(sent)).every(Boolean)) toast(`${sentence(name)} is given to ${whom}.`);
}

async function remove(store: TableStore, { id, name }: EntryView): Promise<void> {
  const body = "Undo does not bring it back. What has been placed from it stays.";
  if (!(await confirmDialog({ title: `Delete ${name} from the library?`, body, action: "Delete", danger: true })))
    return;
  await store.send({ type: "library.delete", entries: [id] });
  libraryChanges.value += 1;
}

export function EntryRow(props: Props) {
  const store = useTable();
  const { entry, placing } = props;
  const { kind, name, summary, words, problem, source } = entry;
  const adding = placing.count > 1 ? `Add ${placing.count}` : "Add";
  const [first, ...others] = store.selection;
  const whom = others.length ? counted(others.length + 1, "token") : store.nameOf(first);
  const look = () =>
    openDialog((close) => (
      <Dialog
        title={name}
        size="large"
        onClose={close}
        footer={
          <Button variant="primary" icon={Plus} onClick={() => place(store, props).then(close)}>
            {adding}
          </Button>
        }
      >
        <SheetPreview ask={{ data: entry.data }} face={{ ...faceOf(entry), notes: entry.notes }} about={summary} />
      </Dialog>
    ));
  return (
    <li class="row" aria-label={name}>
      {kind === "fighter" ? (
        <button type="button" class="row grow library-creature" disabled={problem !== null} onClick={look}>
          <Avatar token={faceOf(entry)} size={38} />
          <span class="grow">
            <b>{name}</b> {entry.size > 1 && <span class="badge">{entry.size} cells across</span>}{" "}
            <span class={`small ${problem ? "error" : "muted"}`}>{problem ?? (summary || sentence(words))}</span>
          </span>
        </button>
      ) : (
        <ItemLine icon={entry.icon ?? ""} name={name} summary={problem ?? words} />
      )}
      {kind === "fighter" && !problem && (
        <Button small icon={Plus} aria-label={`${adding} ${name}`} onClick={() => place(store, props)}>
          {adding}
        </Button>
      )}
      {kind !== "fighter" && !problem && first && (
        <Button
          small
          aria-label={`Give ${name} to ${whom}`}
          title={`To ${whom}`}
          onClick={() => give(store, entry, whom)}
        >
          Give
        </Button>
      )}
      <Menu label={name} trigger={(menu) => <IconButton {...menu} small icon={Ellipsis} label={`More for ${name}`} />}>
        <MenuItem icon={source === "own" ? Pencil : Copy} onSelect={() => openEntryForm(kind, entry)}>
          {source === "own" ? "Edit…" : "Save a changed copy…"}
        </MenuItem>
        {source === "own" && (
          <MenuItem icon={Trash} danger onSelect={() => remove(store, entry)}>
            Delete
          </MenuItem>
        )}
      </Menu>
    </li>
  );
}
