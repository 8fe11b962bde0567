import { CircleAlert, Info, Pencil } from "lucide-preact";
import { useState } from "preact/hooks";
import { Button, IconButton } from "../../ui/Button.tsx";
import { Field } from "../../ui/Field.tsx";
import { counted } from "../../ui/format.ts";
import { Icon } from "../../ui/Icon.tsx";
import { Segments } from "../../ui/Segments.tsx";
import type { ImportFact, ImportRow, RosterPreview } from "../../wire.ts";
import type { Chooser } from "./useChoices.ts";

const PAGE = 40;
const FEW = 8;
const FATES = { update: "Updated", keep: "Kept as they are" };

function Facts({ facts }: { facts: ImportFact[] }) {
  return (
    <dl class="import-facts">
      {facts.map(({ label, value, was }) => (
        <div key={label}>
          <dt>{label}</dt>{" "}
          <dd>
            {was !== null && <del>{was}</del>} {value}
          </dd>
        </div>
      ))}
    </dl>
  );
}

interface RowProps {
  row: ImportRow;
  number: number;
  roster: RosterPreview;
  chooser: Chooser;
  open: boolean;
  onToggle: () => void;
}

function Cells({ row, number, roster, chooser }: RowProps) {
  const feeds = (heading: string) => {
    const field = roster.columns.find((column) => column.heading === heading)?.field;
    const label = roster.fields.find((each) => each.field === field)?.label ?? heading;
    return label.toLowerCase() === heading.toLowerCase() ? heading : `${heading} → ${label}`;
  };
  const mended = (heading: string) =>
    chooser.choices.mends.find((each) => each.row === number && each.heading === heading);
  const defaults = row.facts.filter(({ given }) => !given);
  return (
    <div class="stack import-mending">
      <div class="import-cell-fields">
        {row.cells.map(({ heading, text, fault }) => {
          const input = {
            value: mended(heading)?.text ?? text,
            maxLength: 4000,
            "aria-invalid": fault !== null,
            onInput: ({ currentTarget }: { currentTarget: { value: string } }) =>
              chooser.mend(number, heading, currentTarget.value),
          };
          return (
            <Field key={heading} label={feeds(heading)}>
              {feeds(heading).endsWith("Notes") ? (
                <textarea rows={1} {...input} />
              ) : (
                <input
                  type="text"
                  autocomplete="off"
                  onKeyDown={(event) => event.key === "Enter" && event.preventDefault()}
                  {...input}
                />
              )}
            </Field>
          );
        })}
      </div>
      {defaults.length > 0 && (
        <div class="import-defaults">
          <h4 class="eyebrow">Not from the file</h4>
          <Facts facts={defaults} />
        </div>
      )}
    </div>
  );
}

function Row(props: RowProps) {
  const { row, number, roster, chooser, open, onToggle } = props;
  const [first, ...others] = row.names;
  const name = first ?? (row.name || row.place);
  const wanted = !chooser.choices.skip.includes(number);
  const faulty = row.faults.length > 0;
  return (
    <li class={`import-row ${faulty ? "faulty" : ""} ${wanted ? "" : "skipped"}`} aria-label={row.name || row.place}>
      <div class="row">
        <label class="row grow">
          <input
            type="checkbox"
            checked={wanted && !faulty}
            disabled={faulty}
            onChange={() => chooser.include([number], !wanted)}
          />
          <b class="truncate">{others.length ? `${name} to ${others.at(-1)?.split(" ").at(-1)}` : name}</b>
          {others.length > 0 && <span class="badge accent">× {row.names.length}</span>}
          {row.known > 0 && roster.existing !== "add" && <span class="badge">{FATES[roster.existing]}</span>}
        </label>
        <span class="muted small import-place">{row.place}</span>
        <IconButton
          small
          icon={Pencil}
          label={`Mend ${row.name || row.place}`}
          aria-expanded={open}
          onClick={onToggle}
        />
      </div>
      {wanted && (
        <div class="import-row-body">
          <Facts facts={row.facts.filter(({ given }) => given)} />
          {row.faults.map((fault) => (
            <p key={fault} class="import-remark error">
              <Icon icon={CircleAlert} size={14} />
              {fault}
            </p>
          ))}
          {row.remarks.map((remark) => (
            <p key={remark} class="import-remark">
              <Icon icon={Info} size={14} />
              {remark}
            </p>
          ))}
          {open && <Cells {...props} />}
        </div>
      )}
    </li>
  );
}

/** Each row of the file, as the sheet that it will be. */
export function RowList({ roster, chooser }: { roster: RosterPreview; chooser: Chooser }) {
  const faulty = roster.rows.flatMap((row, number) => (row.faults.length ? number : []));
  const [opened, setOpened] = useState(() => faulty.slice(0, 1));
  const [only, setOnly] = useState<"all" | "faults">(faulty.length && roster.rows.length > FEW ? "faults" : "all");
  const [search, setSearch] = useState("");
  const [shown, setShown] = useState(PAGE);
  // A row must not vanish while its name is being typed over.
  const isMended = (number: number) =>
    opened.includes(number) && chooser.choices.mends.some(({ row }) => row === number);
  const listed = roster.rows
    .map((row, number) => ({ row, number }))
    .filter(({ row, number }) => row.name.toLowerCase().includes(search.trim().toLowerCase()) || isMended(number))
    .filter(({ row, number }) => only === "all" || row.faults.length || opened.includes(number));
  const numbers = listed.map(({ number }) => number);
  const allWanted = numbers.every((number) => !chooser.choices.skip.includes(number));
  const filters = [
    ["all", `All ${roster.rows.length}`],
    ["faults", counted(faulty.length, "fault")],
  ] as const;
  return (
    <div class="stack">
      {roster.rows.length > FEW && (
        <div class="row wrap import-filters">
          <input
            type="search"
            class="grow"
            aria-label="Find a fighter"
            placeholder="Find a fighter"
            value={search}
            onKeyDown={(event) => event.key === "Enter" && event.preventDefault()}
            onInput={(event) => {
              setSearch(event.currentTarget.value);
              setOnly("all");
            }}
          />
          {(faulty.length > 0 || only === "faults") && (
            <Segments label="Rows shown" options={filters} value={only} onChange={setOnly} />
          )}
          <Button small onClick={() => chooser.include(numbers, !allWanted)}>
            {allWanted ? "Tick none" : "Tick all"}
          </Button>
        </div>
      )}
      <ul class="import-rows" aria-label="Fighters">
        {listed.slice(0, shown).map(({ row, number }) => (
          <Row
            key={number}
            {...{ row, number, roster, chooser }}
            open={opened.includes(number)}
            onToggle={() => {
              setOpened(opened.includes(number) ? opened.filter((other) => other !== number) : [...opened, number]);
              chooser.include([number], true);
            }}
          />
        ))}
      </ul>
      {listed.length === 0 && <p class="muted small">No row is like that.</p>}
      {listed.length > shown && (
        <Button onClick={() => setShown(shown + 5 * PAGE)}>Show more of the {listed.length - shown} others</Button>
      )}
    </div>
  );
}
