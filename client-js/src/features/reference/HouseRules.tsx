import { Download, Upload } from "lucide-preact";
import { useState } from "preact/hooks";
import { saveFile } from "../../store/saveFile.ts";
import { useTable } from "../../store/table.ts";
import { useAttempt } from "../../store/useAttempt.ts";
import { Button } from "../../ui/Button.tsx";
import { counted } from "../../ui/format.ts";
import { Problem } from "../../ui/Notices.tsx";
import { toast } from "../../ui/Toasts.tsx";
import type { ChartView, Ref, RulesAnswer } from "../../wire.ts";
import { SchemaForm } from "../forms/SchemaForm.tsx";
import { type Data, propertiesOf } from "../forms/schema.ts";
import { FileButton } from "../uploads/FileControls.tsx";
import { mayChangeRules } from "./openExchange.ts";

/** A frame that is too big closes the socket, and would be resent for ever. Real files are a few kB. */
const LARGEST_FILE = 1_000_000;

function Settings({ rules }: { rules: RulesAnswer }) {
  const store = useTable();
  const { isGm } = store;
  const { attempt, refusal } = useAttempt();
  const [changes, setChanges] = useState<Data>({});
  const change = (next: Data) =>
    setChanges(Object.fromEntries(Object.entries(next).filter(([name, value]) => value !== rules.values[name])));
  const save = async (event: Event) => {
    event.preventDefault();
    event.stopPropagation();
    if (!((await mayChangeRules(store)) && (await attempt({ type: "rules.set", settings: changes })))) return;
    setChanges({});
    toast("Saved the settings");
  };
  return (
    <form class="stack reference-settings" aria-label="Settings" onSubmit={save}>
      <SchemaForm schema={rules.settings} value={{ ...rules.values, ...changes }} onChange={change} disabled={!isGm} />
      <Problem text={refusal} />
      {isGm && (
        <div class="row">
          <Button type="submit" variant="primary" disabled={!Object.keys(changes).length}>
            Save settings
          </Button>
        </div>
      )}
    </form>
  );
}

function FileButtons() {
  const store = useTable();
  const { attempt, refusal, setRefusal } = useAttempt();
  const read = async ([file]: [File, ...File[]]) => {
    const bytes = file.size > LARGEST_FILE ? null : await file.arrayBuffer().catch(() => undefined);
    if (bytes === null) setRefusal(`“${file.name}” is too big to be a file of house rules.`);
    else if (!bytes) setRefusal(`“${file.name}” could not be read.`);
    else if (!(await mayChangeRules(store))) return;
    else if (await attempt({ type: "rules.import", file: new Uint8Array(bytes) })) toast(`Imported “${file.name}”`);
  };
  return (
    <>
      <p class="muted">
        One file holds the settings and the edited rows. Importing one replaces both, and undo takes that back.
      </p>
      <div class="row">
        <Button icon={Download} onClick={() => saveFile(store, { type: "house-rules" })}>
          Export
        </Button>
        <FileButton icon={Upload} onFiles={read}>
          Import…
        </FileButton>
      </div>
      <Problem text={refusal} />
    </>
  );
}

export function HouseRules({
  rules,
  charts,
  onGo,
}: {
  rules: RulesAnswer | null;
  charts: ChartView[];
  onGo: (ref: Ref) => void;
}) {
  const { isGm } = useTable();
  const edited = charts.filter((chart) => chart.edited.length);
  return (
    <>
      {rules && propertiesOf(rules.settings).length > 0 && (
        <section>
          <h3>Settings</h3>
          <Settings rules={rules} />
        </section>
      )}
      <section>
        <h3>House rules</h3>
        <div class="stack">
          {edited.length === 0 && <p class="muted">No chart has been edited at this table.</p>}
          <div class={edited.length ? "row wrap" : "contents"}>
            {edited.map(({ id, title, edited }) => (
              <Button key={id} onClick={() => onGo({ chart: id, row: edited[0] })}>
                {title} <span class="badge accent">{counted(edited.length, "row")}</span>
              </Button>
            ))}
          </div>
          {isGm && <FileButtons />}
        </div>
      </section>
    </>
  );
}
