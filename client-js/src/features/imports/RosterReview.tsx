import { Minus } from "lucide-preact";
import { useState } from "preact/hooks";
import { counted } from "../../ui/format.ts";
import { Segments } from "../../ui/Segments.tsx";
import { Tabs } from "../../ui/Tabs.tsx";
import type { RosterPreview } from "../../wire.ts";
import { ColumnList } from "./ColumnList.tsx";
import { Findings } from "./Findings.tsx";
import { Landing, type Where } from "./Landing.tsx";
import { RowList } from "./RowList.tsx";
import type { Chooser } from "./useChoices.ts";
import "./RosterReview.css";

const EXISTING = [
  ["update", "Update"],
  ["add", "Add again"],
  ["keep", "Keep"],
] as const;
const OUTCOMES = {
  update: "They get the file’s figures, and keep their wounds and their player.",
  add: "Those in the file come in as new fighters.",
  keep: "They stay just as they are, and only the others come in.",
};

interface Props {
  roster: RosterPreview;
  leaves: string[];
  chooser: Chooser;
  where: Where;
  onWhere: (where: Where) => void;
}

export function RosterReview({ roster, leaves, chooser, where, onWhere }: Props) {
  const named = roster.columns.some(({ field }) => field === "name");
  const [tab, setTab] = useState<"rows" | "columns">(roster.unmapped || !named ? "columns" : "rows");
  const known = roster.rows.reduce((sum, row) => sum + row.known, 0);
  const existing = chooser.choices.existing ?? roster.existing;
  const tabs = [
    ["rows", "Fighters"],
    ["columns", "Columns"],
  ] as const;
  return (
    <div class="import-roster">
      <div>
        <Tabs label="Preview" tabs={tabs} value={tab} onChange={setTab}>
          {!named && <p class="error small">No column is headed “Name”. Choose the one that has the names.</p>}
          {tab === "rows" ? (
            <RowList roster={roster} chooser={chooser} />
          ) : (
            <ColumnList roster={roster} chooser={chooser} />
          )}
        </Tabs>
      </div>
      <div class="stack import-aside">
        {known > 0 && (
          <section class="stack import-known" aria-label="Already in the roster">
            <h3 class="eyebrow">{counted(known, "name")} already in the roster</h3>
            <Segments
              label="What becomes of them"
              options={EXISTING}
              value={existing}
              onChange={chooser.chooseExisting}
            />
            <p class="muted small">{OUTCOMES[existing]}</p>
          </section>
        )}
        <Landing where={where} onChange={onWhere} />
        <Findings title="Left out" icon={Minus} tone="left" lines={leaves} />
      </div>
    </div>
  );
}
