import { Plus } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import type { Connection, Refusal } from "../../net/connection.ts";
import { Button } from "../../ui/Button.tsx";
import { Credits } from "../../ui/Credits.tsx";
import { TextField } from "../../ui/Field.tsx";
import { Logo } from "../../ui/Logo.tsx";
import { Problem } from "../../ui/Notices.tsx";
import { Segments } from "../../ui/Segments.tsx";
import type { AnyDo, RuleSetListing, TableCreate, TablesAnswer } from "../../wire.ts";
import { Libraries } from "./Libraries.tsx";
import { Sharing } from "./Sharing.tsx";
import { TableList } from "./TableList.tsx";
import "./HostPage.css";

/** Tables are also made at the command line, and links replaced at the table, so it asks again on every return. */
function useTables(connection: Connection) {
  const [answer, setAnswer] = useState<TablesAnswer | null>(null);
  const [error, setError] = useState<string | null>(null);
  const refresh = () =>
    connection.ask({ type: "tables" }).then(
      (tables) => {
        setAnswer(tables);
        setError(null);
      },
      ({ message }: Refusal) => setError(message),
    );
  const open = connection.state.value === "open";
  useEffect(() => {
    if (!open) return;
    refresh();
    addEventListener("focus", refresh);
    return () => removeEventListener("focus", refresh);
  }, [open]);
  return { answer, error, refresh };
}

const STARTS = {
  showcase: ["A showcase", "A furnished place, two bands of fighters, and the combat begun."],
  demo: ["A plain duel", "Two fighters in reach, and the combat begun."],
  empty: ["An empty board", "For a map and fighters of your own."],
} as const;

interface NewTableProps {
  ruleSets: RuleSetListing[];
  onCreate: (command: TableCreate) => Promise<boolean>;
}

function NewTable({ ruleSets, onCreate }: NewTableProps) {
  const [name, setName] = useState("");
  const [rules, setRules] = useState(ruleSets[0]?.rules ?? "");
  const [start, setStart] = useState<keyof typeof STARTS>("showcase");
  const [busy, setBusy] = useState(false);
  // A new form for each table, or the browser would mark the emptied name as a mistake.
  const [made, setMade] = useState(0);
  const submit = async (event: Event) => {
    event.preventDefault();
    setBusy(true);
    if (
      await onCreate({
        type: "table.create",
        name: name.trim(),
        rules,
        demo: start === "demo",
        showcase: start === "showcase",
      })
    ) {
      setName("");
      setMade(made + 1);
    }
    setBusy(false);
  };
  return (
    <form key={made} class="host-new panel stack" aria-label="New table" onSubmit={submit}>
      <h2>New table</h2>
      <TextField label="Name" placeholder="Friday night at the docks" value={name} onChange={setName} required />
      <fieldset class="host-rule-sets">
        <legend class="muted small">Rule set</legend>
        {ruleSets.map((ruleSet) => (
          <label key={ruleSet.rules}>
            <input
              type="radio"
              name="rules"
              checked={rules === ruleSet.rules}
              onChange={() => setRules(ruleSet.rules)}
            />
            <strong>{ruleSet.name}</strong>
            <span class="muted small">{ruleSet.summary}</span>
          </label>
        ))}
      </fieldset>
      <div class="host-start">
        <p class="muted small" aria-hidden="true">
          Start with
        </p>
        <Segments
          label="Start with"
          options={Object.entries(STARTS).map(([id, [title]]) => [id as typeof start, title] as const)}
          value={start}
          onChange={setStart}
        />
        <p class="muted small">{STARTS[start][1]}</p>
      </div>
      <Button type="submit" variant="primary" icon={Plus} disabled={busy}>
        Create table
      </Button>
    </form>
  );
}

export function HostPage({ connection }: { connection: Connection }) {
  const { answer, error, refresh: askAgain } = useTables(connection);
  const [fresh, setFresh] = useState<string | null>(null);
  const refresh = (made: string | null = null) => {
    setFresh(made);
    return askAgain();
  };
  const send = async (command: AnyDo) => {
    const done = await connection.send(command);
    if (done) await refresh(done.created);
    return done !== null;
  };
  const lost = connection.state.value === "retrying";
  return (
    <main class="host">
      <header>
        <Logo size={44} />
        <div>
          <h1>Fracas</h1>
          <p class="muted">Close combat at a shared table.</p>
        </div>
      </header>
      <section class="stack" aria-label="Your tables">
        <Problem text={lost ? "The connection to the server is lost. Trying again…" : error} />
        {answer && <TableList connection={connection} answer={answer} fresh={fresh} send={send} refresh={refresh} />}
        {answer && <Libraries answer={answer} send={send} />}
      </section>
      {answer && (
        <div class="stack">
          <Sharing connection={connection} />
          <NewTable ruleSets={answer.rule_sets} onCreate={send} />
        </div>
      )}
      <Credits />
    </main>
  );
}
