import { signal } from "@preact/signals";
import { Pencil, RotateCcw } from "lucide-preact";
import { useTable } from "../../store/table.ts";
import { useAttempt } from "../../store/useAttempt.ts";
import { Button } from "../../ui/Button.tsx";
import { confirmDialog } from "../../ui/Dialog.tsx";
import { counted } from "../../ui/format.ts";
import { Popover } from "../../ui/Menu.tsx";
import { Problem } from "../../ui/Notices.tsx";
import { toast } from "../../ui/Toasts.tsx";
import type { Article, ChartView } from "../../wire.ts";
import { SchemaControl, SchemaForm } from "../forms/SchemaForm.tsx";
import { type Data, describeValue, same, shapeOf } from "../forms/schema.ts";
import { bandOf, type Column, columnsOf, idInWords, idsTell, isBanded, rowName } from "./columns.ts";
import { mayChangeRules } from "./openExchange.ts";
import { OriginMark } from "./origins.tsx";
import "./Chart.css";

/** By table's chart and row, the cells that were changed and not yet saved. They outlast a search and a closed dialog. */
const unsaved = signal<Record<string, Record<string, Data> | undefined>>({});

const WIDEST_CELL = 56;

interface EditorProps {
  column: Column;
  label: string;
  value: unknown;
  onChange: (value: unknown) => void;
}

function CellEditor({ column: { name, schema }, label, value, onChange }: EditorProps) {
  const { type } = shapeOf(schema);
  if (type !== "array" && type !== "object") {
    return <SchemaControl schema={schema} label={label} value={value} onChange={onChange} unset="–" />;
  }
  return (
    <Popover
      label={label}
      class="chart-list"
      trigger={(props) => (
        <Button {...props} small aria-label={label}>
          <span class="truncate">{describeValue(schema, value)}</span>
        </Button>
      )}
    >
      <SchemaForm
        schema={{ properties: { [name]: schema } }}
        value={{ [name]: value }}
        onChange={(next) => onChange(next[name])}
      />
    </Popover>
  );
}

interface Props {
  chart: ChartView;
  /** The rows that a search left. */
  rows: Data[];
  /** The row to highlight. */
  marked?: string | null;
}

export function Chart({ chart, rows, marked }: Props) {
  const store = useTable();
  const { attempt, refusal, setRefusal } = useAttempt();
  const place = `${store.connection?.key.value} ${chart.id}`;
  const edits = store.isGm ? unsaved.value[place] : undefined;
  const setEdits = (next: typeof edits) => {
    unsaved.value = { ...unsaved.value, [place]: next };
  };
  const edited = (row: Data) => ({ ...row, ...edits?.[String(row.id)] });
  const changed = chart.rows.filter((row) => !same(row, edited(row))).map(edited);
  // For reading, the two ends of a band make one column.
  const ranged = !edits && isBanded(chart);
  const columns = columnsOf(chart).filter(({ name }) => !ranged || name !== "high");
  const headed = edits !== undefined || idsTell(chart);
  const roomFor = (name: string) =>
    `${Math.min(WIDEST_CELL, Math.max(...chart.rows.map((row) => String(row[name] ?? "").length)) + 4)}ch`;
  const stop = () => {
    setEdits(undefined);
    setRefusal(null);
  };
  const save = async (event: Event) => {
    event.preventDefault();
    event.stopPropagation();
    const saved = changed.map(({ origin: _, ...row }) => row);
    if (!(await mayChangeRules(store))) return;
    if (!(await attempt({ type: "rules.chart", chart: chart.id, rows: saved }))) return;
    stop();
    toast(`Saved ${counted(saved.length, "row")} of “${chart.title}”`);
  };
  const reset = async () => {
    const body = `This puts ${counted(chart.edited.length, "edited row")} back to what the rule set has.`;
    if (await confirmDialog({ title: `Reset “${chart.title}”?`, body, action: "Reset chart", danger: true })) {
      if (await mayChangeRules(store)) attempt({ type: "rules.chart", chart: chart.id, rows: null });
    }
  };
  const drawRow = (row: Data) => {
    const id = String(row.id);
    const values = edited(row);
    return (
      <tr key={id} aria-current={id === marked || undefined}>
        {/* A refusal names a row by its id, so that is shown while editing. */}
        {headed && <th scope="row">{edits ? id : idInWords(row)}</th>}
        {columns.map((column) => (
          <td key={column.name} class={same(row[column.name], values[column.name]) ? "" : "changed"}>
            {edits ? (
              <CellEditor
                column={column}
                label={`${column.title} of ${rowName(row)}`}
                value={values[column.name]}
                onChange={(value) => setEdits({ ...edits, [id]: { ...edits[id], [column.name]: value } })}
              />
            ) : ranged && column.name === "low" ? (
              bandOf(row)
            ) : (
              describeValue(column.schema, row[column.name])
            )}
          </td>
        ))}
        <td class="chart-origin">
          {chart.edited.includes(id) ? (
            <span class="badge accent">Edited</span>
          ) : (
            <OriginMark origin={row.origin as Article["origin"]} />
          )}
        </td>
      </tr>
    );
  };
  return (
    <form class={`chart ${edits ? "editing" : ""}`} aria-label={chart.title} data-rule={chart.id} onSubmit={save}>
      <header class="row">
        <h4 class="grow">{chart.title}</h4>
        {store.isGm && !edits && chart.edited.length > 0 && (
          <Button small variant="quiet" icon={RotateCcw} onClick={reset}>
            Reset
          </Button>
        )}
        {store.isGm && !edits && (
          <Button small variant="quiet" icon={Pencil} onClick={() => setEdits({})}>
            Edit
          </Button>
        )}
      </header>
      {chart.note && <p class="muted">{chart.note}</p>}
      <div class="chart-rows">
        <table>
          <thead>
            <tr>
              {headed && <th scope="col">Row</th>}
              {columns.map(({ name, title, schema }) => (
                <th key={name} scope="col" title={schema.description} style={{ minWidth: edits ? roomFor(name) : "" }}>
                  {ranged && name === "low" ? "Range" : title}
                </th>
              ))}
              <th scope="col" class="chart-origin">
                Origin
              </th>
            </tr>
          </thead>
          <tbody>{(edits ? chart.rows : rows).map(drawRow)}</tbody>
        </table>
      </div>
      {(edits || refusal) && (
        <footer class="stack">
          <Problem text={refusal} />
          {edits && (
            <div class="row">
              <span class="grow muted small">
                {changed.length ? `${counted(changed.length, "row")} changed` : "Changes are for this table alone."}
              </span>
              <Button onClick={stop}>Cancel</Button>
              <Button type="submit" variant="primary" disabled={!changed.length}>
                Save
              </Button>
            </div>
          )}
        </footer>
      )}
    </form>
  );
}
