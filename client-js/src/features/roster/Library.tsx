import { Download, FileUp, LibraryBig, Plus } from "lucide-preact";
import { useState } from "preact/hooks";
import { saveFile } from "../../store/saveFile.ts";
import { type TableStore, useTable } from "../../store/table.ts";
import { useAsk } from "../../store/useAsk.ts";
import { Button } from "../../ui/Button.tsx";
import { sentence } from "../../ui/format.ts";
import { Menu, MenuItem } from "../../ui/Menu.tsx";
import { Nothing, Problem } from "../../ui/Notices.tsx";
import { Switch } from "../../ui/Switch.tsx";
import type { AskLibrary, EntryView } from "../../wire.ts";
import { libraryChanges } from "../gear/keep.ts";
import { stockOf } from "../gear/kinds.ts";
import { openImport } from "../imports/ImportDialog.tsx";
import { CREATURE_KINDS } from "../tokens/StockField.tsx";
import { FileButton } from "../uploads/FileControls.tsx";
import { openEntryForm } from "./EntryForm.tsx";
import { EntryRow } from "./EntryRow.tsx";

const COUNTS = Array.from({ length: 50 }, (_, index) => index + 1);
const ITEM_KINDS = ["weapon", "power", "effect"] as const;

type Shelf = readonly [title: string, filter: Pick<AskLibrary, "kind" | "group" | "stock">];

/** A rule set for brawls alone has no weapons or powers. */
const itemKindsOf = ({ rules }: TableStore) =>
  ITEM_KINDS.filter((kind) => kind === "effect" || stockOf(rules, kind).length);

function shelvesOf(store: TableStore): Shelf[] {
  return [
    ["All", {}],
    ["Saved", { stock: false }],
    ...CREATURE_KINDS.map(([group, title]): Shelf => [title, { kind: "fighter", group }]),
    ...itemKindsOf(store).map((kind): Shelf => [`${sentence(kind)}s`, { kind }]),
  ];
}

function headingOf({ source, table, kind }: EntryView): string {
  if (source === "stock") return kind === "fighter" ? "Stock creatures" : `Stock ${kind}s`;
  return source === "own" ? "Saved at this table" : `Shared by ${table}`;
}

/** What this table's GMs have saved, what the host shares, and the rule set's stock: each one click from the board. */
export function Library() {
  const store = useTable();
  const [search, setSearch] = useState("");
  const [shelf, setShelf] = useState(0);
  const [placing, setPlacing] = useState({ count: 1, hidden: false, rolling: false });
  const shelves = shelvesOf(store);
  const { answer, error } = useAsk({ type: "library", search, ...shelves[shelf]?.[1] }, libraryChanges.value);
  const entries = answer?.entries ?? [];
  const headings = [...new Set(entries.map(headingOf))];
  return (
    <div class="stack">
      <div class="roster-bar library-bar">
        <div class="row">
          <input
            type="search"
            aria-label="Search the library"
            placeholder="Search by name, gear or words"
            maxLength={80}
            value={search}
            onInput={(event) => setSearch(event.currentTarget.value)}
          />
          <select aria-label="Show" value={shelf} onChange={(event) => setShelf(Number(event.currentTarget.value))}>
            {shelves.map(([title], index) => (
              <option key={title} value={index}>
                {title}
              </option>
            ))}
          </select>
        </div>
        <label class="row small muted">
          How many
          <select
            value={placing.count}
            onChange={(event) => setPlacing({ ...placing, count: Number(event.currentTarget.value) })}
          >
            {COUNTS.map((each) => (
              <option key={each}>{each}</option>
            ))}
          </select>
        </label>
        <Switch label="Hidden" checked={placing.hidden} onChange={(hidden) => setPlacing({ ...placing, hidden })} />
        {store.rules?.rolls_hit_points && (
          <Switch
            label="Roll monsters’ hit points"
            checked={placing.rolling}
            onChange={(rolling) => setPlacing({ ...placing, rolling })}
          />
        )}
      </div>
      <Problem text={error} />
      {headings.map((heading) => (
        <section key={heading} aria-label={heading}>
          <h3 class="eyebrow">
            {heading}
            {answer?.shared && entries.some((each) => each.source === "own" && headingOf(each) === heading) && (
              <span class="muted"> · the host shares these</span>
            )}
          </h3>
          <ul class="ruled-list roster-list">
            {entries
              .filter((entry) => headingOf(entry) === heading)
              .map((entry) => (
                <EntryRow key={entry.id} entry={entry} placing={placing} />
              ))}
          </ul>
        </section>
      ))}
      {answer?.more && <p class="muted small">More are saved than are listed here. Search to find them.</p>}
      {answer && !entries.length && (
        <Nothing icon={LibraryBig}>
          {search.trim()
            ? `Nothing here mentions “${search.trim()}”.`
            : "Nothing yet. “Save to the library” is in the menu of every token, weapon and power."}
        </Nothing>
      )}
    </div>
  );
}

export function LibraryButtons() {
  const store = useTable();
  return (
    <>
      <Menu
        label="New entry"
        side="top"
        trigger={(props) => (
          <Button {...props} class="library-button" icon={Plus}>
            New
          </Button>
        )}
      >
        {(["fighter", ...itemKindsOf(store)] as const).map((kind) => (
          <MenuItem key={kind} onSelect={() => openEntryForm(kind)}>
            {sentence(kind)}…
          </MenuItem>
        ))}
      </Menu>
      <Button class="library-button" icon={Download} onClick={() => saveFile(store, { type: "library-export" })}>
        Export
      </Button>
      <FileButton class="library-button" icon={FileUp} onFiles={openImport}>
        Import
      </FileButton>
    </>
  );
}
