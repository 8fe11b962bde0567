import { Plus } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { useTable } from "../../store/table.ts";
import { useAsk } from "../../store/useAsk.ts";
import { Button } from "../../ui/Button.tsx";
import type { StockItem } from "../../wire.ts";
import { ItemLine } from "./ItemLine.tsx";
import { libraryChanges } from "./keep.ts";
import { type Kind, stockOf } from "./kinds.ts";
import "./gear.css";

const MOST_UNSEARCHED = 8;

interface Props {
  kind: Kind;
  onPick: (item: StockItem) => void;
  onNew?: () => void;
  disabled?: (item: StockItem) => boolean;
  badge?: (item: StockItem) => ComponentChildren;
  /** A second control on each line. */
  beside?: (item: StockItem) => ComponentChildren;
}

/** The rule set's ready-made weapons, powers or effects to pick from, and for a GM first those of the library. */
export function StockList({ kind, onPick, onNew, disabled, badge, beside }: Props) {
  const store = useTable();
  const [search, setSearch] = useState("");
  const wanted = search.trim().toLowerCase();
  const { answer } = useAsk(store.isGm ? { type: "library", kind, search, stock: false } : null, libraryChanges.value);
  const kept = (answer?.entries ?? [])
    .filter(({ problem }) => !problem)
    .map(({ id, name, icon, words, data }) => ({ id, name, icon: icon ?? "", summary: words, data }));
  const stock = stockOf(store.rules, kind);
  const found: (StockItem & { id?: string })[] = [
    ...kept,
    ...stock.filter(({ name, summary }) => `${name} ${summary}`.toLowerCase().includes(wanted)),
  ];
  return (
    <div class="stock-list">
      <div class="row">
        {onNew && (
          <Button icon={Plus} onClick={onNew}>
            New {kind}…
          </Button>
        )}
        {(search || found.length > MOST_UNSEARCHED) && (
          <input
            type="search"
            aria-label="Search the stock"
            placeholder="Search the stock"
            maxLength={80}
            value={search}
            onInput={(event) => setSearch(event.currentTarget.value)}
          />
        )}
      </div>
      <ul class="items" aria-label={`Stock ${kind}s`}>
        {found.map((item) => (
          <li key={item.id ?? item.name}>
            <button type="button" disabled={disabled?.(item)} onClick={() => onPick(item)}>
              <ItemLine {...item}>
                {item.id && <span class="badge accent">Library</span>}
                {badge?.(item)}
              </ItemLine>
            </button>
            {beside?.(item)}
          </li>
        ))}
      </ul>
      {wanted && !found.length && <p class="muted small">Nothing in the stock mentions “{search.trim()}”.</p>}
    </div>
  );
}
