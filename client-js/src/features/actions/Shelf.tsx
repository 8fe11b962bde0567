import { ArrowLeft } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { useTable } from "../../store/table.ts";
import { Button } from "../../ui/Button.tsx";
import { Icon } from "../../ui/Icon.tsx";
import { useShortcuts } from "../../ui/keys.ts";
import { Action, Digit, weaponOf } from "./Action.tsx";
import { barOf, type Entry, isShelf, keyOf, type Shelf } from "./layout.ts";

const MOST_ICONS = 4;

interface ShelfProps {
  shelf: Shelf;
  small?: boolean;
  digit?: string;
  onOpen: () => void;
}

function ShelfButton({ shelf: { id, title, icon, actions }, small, digit, onOpen }: ShelfProps) {
  const store = useTable();
  useShortcuts(digit ? { [digit]: onOpen } : {});
  if (small) {
    return (
      <Button small variant="quiet" icon={icon} data-shelf={id} onClick={onOpen}>
        {title}…
      </Button>
    );
  }
  const ready = actions.filter((action) => !barOf(action));
  return (
    <li class="action">
      <button type="button" class="tile action-button" data-shelf={id} aria-keyshortcuts={digit} onClick={onOpen}>
        <Digit digit={digit} />
        <span class="action-label">{title}…</span>
        <small class="action-reason">
          {ready.length} of {actions.length} ready
        </small>
        <span class="action-figures action-samples">
          {[...new Set(ready.map((action) => weaponOf(store, action)?.icon ?? action.icon))]
            .slice(0, MOST_ICONS)
            .map((each) => (
              <Icon key={each} icon={each} size={16} />
            ))}
        </span>
      </button>
    </li>
  );
}

interface EntriesProps {
  entries: Entry[];
  stale: boolean;
  small?: boolean;
  onOpen?: (shelf: string) => void;
}

/** Tiles, of which the first nine have number keys, or else small buttons. */
export function Entries({ entries, stale, small, onOpen }: EntriesProps) {
  return (
    <>
      {entries.map((entry, index) => {
        const shared = { small, digit: !small && index < 9 ? String(index + 1) : undefined };
        return isShelf(entry) ? (
          <ShelfButton key={keyOf(entry)} shelf={entry} onOpen={() => onOpen?.(entry.id)} {...shared} />
        ) : (
          <Action key={keyOf(entry)} action={entry} stale={stale} {...shared} />
        );
      })}
    </>
  );
}

interface OpenProps {
  shelf: Shelf;
  loading: boolean;
  stale: boolean;
  onClose: () => void;
}

/** All that is on a shelf, in place of the other actions. */
export function OpenShelf({ shelf, loading, stale, onClose }: OpenProps) {
  const list = useRef<HTMLUListElement>(null);
  // The button that had the focus is gone.
  useLayoutEffect(() => list.current?.focus({ preventScroll: true }), []);
  useShortcuts({ "0": onClose });
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key !== "Escape") return;
    event.preventDefault();
    onClose();
  };
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only listens to the controls inside it.
    <div class="actions shelf" aria-busy={loading} onKeyDown={onKeyDown}>
      <ul ref={list} aria-label={shelf.title} tabIndex={-1}>
        <Entries entries={shelf.actions} stale={stale} />
      </ul>
      <div class="actions-turn">
        <Button small variant="quiet" icon={ArrowLeft} aria-keyshortcuts="Escape 0" onClick={onClose}>
          Back
        </Button>
      </div>
    </div>
  );
}
