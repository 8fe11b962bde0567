import { ArrowDown, ArrowUp, ArrowUpToLine, Copy, Ellipsis, LibraryBig, Pencil, Plus, Trash } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { useTable } from "../../store/table.ts";
import { Button, IconButton } from "../../ui/Button.tsx";
import { Menu, MenuItem, Popover } from "../../ui/Menu.tsx";
import type { Data } from "../forms/schema.ts";
import { ItemDialog } from "./ItemDialog.tsx";
import { ItemLine } from "./ItemLine.tsx";
import { keep } from "./keep.ts";
import { type Kind, useDescription } from "./kinds.ts";
import { StockList } from "./StockList.tsx";

const nameOf = (item: Data) => String(item.name).trim().toLowerCase();

/** A heading of a sheet's form, with the button that adds to it. */
export function ListHead({ title, count, children }: { title: string; count: number; children: ComponentChildren }) {
  return (
    <header class="list-head">
      <h4 class="eyebrow">{title}</h4>
      <span class="grow muted small">{count > 1 && count}</span>
      {children}
    </header>
  );
}

function Line({ kind, item }: { kind: Kind; item: Data }) {
  const described = useDescription(kind, item);
  return (
    <ItemLine icon={described?.icon ?? ""} name={String(item.name)} summary={described?.problem ?? described?.text} />
  );
}

interface Props {
  kind: "weapon" | "power";
  title: string;
  items: Data[];
  most?: number;
  onChange: (items: Data[]) => void;
}

/** The weapons or the powers on a sheet's form. Two claws may share a name, but two powers may not. */
export function ItemList({ kind, title, items, most = Infinity, onChange }: Props) {
  const store = useTable();
  /** At the end of the list, it is a new one. */
  const [editing, setEditing] = useState<{ index: number; start?: Data } | null>(null);
  const full = items.length >= most;
  const alike = (item: Data, but = -1) =>
    items.filter((each, at) => at !== but && nameOf(each) === nameOf(item)).length;
  const move = (from: number, to: number) => () =>
    onChange(items.toSpliced(from, 1).toSpliced(to, 0, items[from] as Data));
  const save = (index: number) => (item: Data) => {
    if (kind === "power" && alike(item, index)) return `Another power on this sheet is called ${item.name}.`;
    onChange(items.toSpliced(index, 1, item));
  };
  return (
    <section aria-label={title}>
      <ListHead title={title} count={items.length}>
        {full && <span class="muted small">A sheet holds no more</span>}
        <Popover
          label={`Add a ${kind}`}
          side="left"
          class="stock-popover"
          trigger={(props) => (
            <Button {...props} small icon={Plus} aria-label={`Add a ${kind}`} disabled={full}>
              Add
            </Button>
          )}
        >
          {(close) => (
            <StockList
              kind={kind}
              onPick={({ data }) => {
                onChange([...items, data]);
                close();
              }}
              onNew={() => {
                close();
                setEditing({ index: items.length });
              }}
              disabled={({ data }) => kind === "power" && alike(data) > 0}
              badge={({ data }) => alike(data) > 0 && <span class="badge">On the sheet</span>}
            />
          )}
        </Popover>
      </ListHead>
      <ul class="items brief">
        {items.map((item, index) => (
          <li key={`${item.name} ${items.slice(0, index).filter(({ name }) => name === item.name).length}`}>
            <button type="button" onClick={() => setEditing({ index, start: item })}>
              <Line kind={kind} item={item} />
            </button>
            <Menu
              label={String(item.name)}
              trigger={(props) => <IconButton {...props} small icon={Ellipsis} label={`More for ${item.name}`} />}
            >
              <MenuItem icon={Pencil} onSelect={() => setEditing({ index, start: item })}>
                Edit…
              </MenuItem>
              <MenuItem icon={Copy} disabled={full} onSelect={() => setEditing({ index: items.length, start: item })}>
                Make another like it…
              </MenuItem>
              {store.isGm && (
                <MenuItem icon={LibraryBig} onSelect={() => keep(store, String(item.name), { kind, data: item })}>
                  Save to the library
                </MenuItem>
              )}
              <MenuItem icon={ArrowUpToLine} disabled={index === 0} onSelect={move(index, 0)}>
                Move to the top
              </MenuItem>
              <MenuItem icon={ArrowUp} disabled={index === 0} onSelect={move(index, index - 1)}>
                Move up
              </MenuItem>
              <MenuItem icon={ArrowDown} disabled={index === items.length - 1} onSelect={move(index, index + 1)}>
                Move down
              </MenuItem>
            </Menu>
            <IconButton
              small
              icon={Trash}
              label={`Remove ${item.name}`}
              onClick={() => onChange(items.toSpliced(index, 1))}
            />
          </li>
        ))}
      </ul>
      {editing && (
        <ItemDialog
          kind={kind}
          title={editing.index < items.length ? `Edit ${editing.start?.name}` : `New ${kind}`}
          action={editing.index < items.length ? "Done" : "Add to the sheet"}
          start={editing.start}
          onSave={save(editing.index)}
          onClose={() => setEditing(null)}
        />
      )}
    </section>
  );
}
