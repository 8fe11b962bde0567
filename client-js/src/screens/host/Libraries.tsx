import { Switch } from "../../ui/Switch.tsx";
import type { AnyDo, TablesAnswer } from "../../wire.ts";

interface Props {
  answer: TablesAnswer;
  send: (command: AnyDo) => Promise<boolean>;
}

/** Which tables' libraries other GMs may use. It is not there until a GM has saved something. */
export function Libraries({ answer: { libraries, tables, rule_sets }, send }: Props) {
  const kept = tables.flatMap((table) =>
    libraries.filter((each) => each.table === table.table).map((each) => ({ ...table, ...each })),
  );
  if (!kept.length) return null;
  return (
    <section class="host-new panel stack" aria-label="Libraries">
      <h2>Share a library</h2>
      <p class="muted small">
        The GMs of every table with the same rule set can then use what that table has saved, and read its private
        notes. They cannot change it.
      </p>
      {kept.map(({ table, name, rules, entries, shared }) => (
        <Switch
          key={table}
          label={name}
          hint={`${entries} ${entries === 1 ? "entry" : "entries"} · ${rule_sets.find((each) => each.rules === rules)?.name ?? rules}`}
          checked={shared}
          onChange={(shared) => send({ type: "library.share", table, shared })}
        />
      ))}
    </section>
  );
}
