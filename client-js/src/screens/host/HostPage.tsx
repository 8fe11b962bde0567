import { Crown, Plus, Share2, Swords } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { linkTo } from "../../features/links/address.ts";
import { TableLinks } from "../../features/links/Links.tsx";
import type { Connection, Refusal } from "../../net/connection.ts";
import { Button } from "../../ui/Button.tsx";
import { Credits } from "../../ui/Credits.tsx";
import { Dialog } from "../../ui/Dialog.tsx";
import { TextField } from "../../ui/Field.tsx";
import { dated } from "../../ui/format.ts";
import { Icon } from "../../ui/Icon.tsx";
import { Logo } from "../../ui/Logo.tsx";
import { Nothing, Problem } from "../../ui/Notices.tsx";
import { Segments } from "../../ui/Segments.tsx";
import type { RuleSetListing, TableCreate, TableListing, TablesAnswer } from "../../wire.ts";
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

const focusItsButton = (row: HTMLElement | null) => row?.querySelector<HTMLElement>(".primary")?.focus();

function Table({ table, rulesName, fresh }: { table: TableListing; rulesName: string; fresh: boolean }) {
  const [sharing, setSharing] = useState(false);
  const enter = () => window.open(linkTo(table.keys.gm ?? ""), "_blank", "noopener");
  return (
    <li class={`host-table ${fresh ? "fresh" : ""}`} ref={fresh ? focusItsButton : undefined}>
      <span class="emblem">
        <Icon icon={Swords} size={18} />
      </span>
      <div class="grow">
        <h3 class="truncate">{table.name}</h3>
        <p class="muted small">
          {rulesName} · last played {dated(table.played)}
        </p>
      </div>
      <div class="row">
        <Button icon={Share2} variant="quiet" onClick={() => setSharing(true)}>
          Links
        </Button>
        <Button icon={Crown} variant={fresh ? "primary" : "plain"} onClick={enter}>
          Open as GM
        </Button>
      </div>
      {sharing && (
        <Dialog title={`Links to ${table.name}`} onClose={() => setSharing(false)}>
          <TableLinks keys={table.keys} />
        </Dialog>
      )}
    </li>
  );
}

export function HostPage({ connection }: { connection: Connection }) {
  const { answer, error, refresh } = useTables(connection);
  const [fresh, setFresh] = useState<string | null>(null);
  const create = async (command: TableCreate) => {
    const done = await connection.send(command);
    if (!done) return false;
    setFresh(done.created ?? null);
    await refresh();
    return true;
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
        <h2 class="eyebrow">Your tables</h2>
        <Problem text={lost ? "The connection to the server is lost. Trying again…" : error} />
        {answer?.tables.length === 0 && <Nothing icon={Swords}>No tables yet. Name one and pick its rules.</Nothing>}
        <ul>
          {answer?.tables
            .toSorted((a, b) => b.played - a.played)
            .map((table) => (
              <Table
                key={table.table}
                table={table}
                rulesName={answer.rule_sets.find(({ rules }) => rules === table.rules)?.name ?? "Rules not installed"}
                fresh={table.table === fresh}
              />
            ))}
        </ul>
      </section>
      {answer && <NewTable ruleSets={answer.rule_sets} onCreate={create} />}
      <Credits />
    </main>
  );
}
