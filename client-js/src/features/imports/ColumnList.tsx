import { ArrowRight, WandSparkles } from "lucide-preact";
import { useState } from "preact/hooks";
import { Button } from "../../ui/Button.tsx";
import { counted } from "../../ui/format.ts";
import { Icon } from "../../ui/Icon.tsx";
import type { RosterPreview } from "../../wire.ts";
import type { Chooser } from "./useChoices.ts";

const MOST_SHOWN = 60;

/** Which column of the file feeds which field of the sheet. */
export function ColumnList({ roster, chooser }: { roster: RosterPreview; chooser: Chooser }) {
  const [search, setSearch] = useState("");
  // Another game's file has hundreds of fields, so the likely ones come first, and stay where they are.
  const [foremost] = useState(() =>
    roster.columns.filter(({ field, likely }) => field || likely).map(({ heading }) => heading),
  );
  const many = roster.columns.length > MOST_SHOWN || roster.unmapped;
  const listed = roster.columns
    .filter(({ heading, sample }) => `${heading} ${sample}`.toLowerCase().includes(search.trim().toLowerCase()))
    .toSorted((a, b) => (many ? Number(foremost.includes(b.heading)) - Number(foremost.includes(a.heading)) : 0));
  const labelOf = (field: string) => roster.fields.find((each) => each.field === field)?.label;
  const suggested = roster.columns
    .filter(({ likely }) => likely)
    .map(({ heading, likely }) => ({ heading, field: likely }));
  return (
    <div class="stack">
      {roster.unmapped && (
        <p class="muted small">
          This is another game’s sheet, whose figures may mean something else. Only what you map comes in.
        </p>
      )}
      {many && (
        <div class="row wrap import-filters">
          <input
            type="search"
            class="grow"
            aria-label="Find a column"
            placeholder="Find a column"
            value={search}
            onKeyDown={(event) => event.key === "Enter" && event.preventDefault()}
            onInput={(event) => setSearch(event.currentTarget.value)}
          />
          {suggested.length > 0 && (
            <Button small icon={WandSparkles} onClick={() => chooser.map(suggested)}>
              Use {counted(suggested.length, "suggestion")}
            </Button>
          )}
        </div>
      )}
      <ul class="import-mapping" aria-label="Columns">
        {listed.slice(0, MOST_SHOWN).map(({ heading, sample, field, likely }) => {
          const chosen = chooser.choices.columns.find((each) => each.heading === heading)?.field ?? field;
          return (
            <li key={heading} class={chosen ? "" : "unused"}>
              <span>
                <b>{heading}</b>
                <span class="muted small truncate">{sample}</span>
              </span>
              <Icon icon={ArrowRight} size={14} />
              <select
                aria-label={`Field for ${heading}`}
                value={chosen}
                onChange={(event) => chooser.map([{ heading, field: event.currentTarget.value }])}
              >
                <option value="">{likely ? `Left out (${labelOf(likely)}?)` : "Left out"}</option>
                {roster.fields.map((each) => (
                  <option key={each.field} value={each.field}>
                    {each.label}
                  </option>
                ))}
              </select>
            </li>
          );
        })}
      </ul>
      {listed.length > MOST_SHOWN && <p class="muted small">Search to find the other {listed.length - MOST_SHOWN}.</p>}
    </div>
  );
}
