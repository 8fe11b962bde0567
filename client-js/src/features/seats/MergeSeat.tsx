import { useState } from "preact/hooks";
import { type TableStore, useTable } from "../../store/table.ts";
import { useOpenDialog } from "../../store/useOpenDialog.tsx";
import { Button } from "../../ui/Button.tsx";
import type { Closable } from "../../ui/Dialog.tsx";
import { Field } from "../../ui/Field.tsx";
import { CommandDialog } from "../forms/CommandDialog.tsx";

export function whomItPlays(store: TableStore, seat: string): string {
  const fighters = Object.values(store.view.gm?.roster ?? {}).filter(({ owner }) => owner === seat);
  return fighters.length ? `Plays ${fighters.map((fighter) => fighter.name).join(", ")}` : "No token yet";
}

const unnumbered = (name: string) => name.toLowerCase().replace(/-\d+$/, "");

/** Another player's seat whose name differs only by the number that a second comer is given. */
function namesakeOf({ view: { seats } }: TableStore, seat: string): string | undefined {
  const name = unnumbered(seats[seat]?.name ?? "");
  return Object.entries(seats).find(
    ([id, other]) => id !== seat && other.role === "player" && unnumbered(other.name) === name,
  )?.[0];
}

/** For a newcomer called Ana-2, who is most likely Ana on another device. */
export function MergeOffer({ seat }: { seat: string }) {
  const store = useTable();
  const open = useOpenDialog();
  const former = store.view.seats[namesakeOf(store, seat) ?? ""];
  if (!former) return null;
  return (
    <Button small onClick={() => open((close) => <MergeSeat seat={seat} onClose={close} />)}>
      <span class="truncate">This is {former.name}…</span>
    </Button>
  );
}

/** For one person who has come to have two seats. */
export function MergeSeat({ seat, onClose }: Closable & { seat: string }) {
  const store = useTable();
  const { seats } = store.view;
  const [name] = useState(seats[seat]?.name ?? "");
  const others = Object.entries(seats).filter(([id, { role }]) => id !== seat && role === "player");
  const [into, setInto] = useState(namesakeOf(store, seat) ?? "");
  return (
    <CommandDialog
      title={`Merge ${name}`}
      action="Merge seats"
      command={into ? { type: "seat.merge", seat, into } : null}
      onClose={onClose}
    >
      <Field label="Into the seat of">
        <select value={into} required onChange={(event) => setInto(event.currentTarget.value)}>
          <option value="">Choose a seat</option>
          {others.map(([id, other]) => (
            <option key={id} value={id}>
              {other.name} · {whomItPlays(store, id)}
            </option>
          ))}
        </select>
      </Field>
      <p class="muted small">
        That seat keeps its name, and gets this one's fighters, drawings and whispers. The devices of both then open it.
        Merge only one person's seats: it cannot be undone.
      </p>
    </CommandDialog>
  );
}
