import { useState } from "preact/hooks";
import { forBrowser } from "../../store/browserStorage.ts";
import type { ColumnChoice, ImportChoices } from "../../wire.ts";

export type Choices = Required<ImportChoices>;

/** A row with a fault is marked in the preview, and does not stop the rest. */
const UNTOUCHED: Choices = { part: null, columns: [], mends: [], skip: [], skip_bad: true, existing: null };

/** What the GM changes in a preview. The server reads the file again by it. */
export function useChoices() {
  const [choices, setChoices] = useState(UNTOUCHED);
  const change = (next: (was: Choices) => Partial<Choices>) => setChoices((was) => ({ ...was, ...next(was) }));
  return {
    choices,
    choosePart: (part: string) => setChoices({ ...UNTOUCHED, part }),
    chooseExisting: (existing: Choices["existing"]) => change(() => ({ existing })),
    map: (columns: ColumnChoice[]) =>
      change((was) => ({
        columns: [...was.columns.filter((old) => !columns.some(({ heading }) => heading === old.heading)), ...columns],
      })),
    mend: (row: number, heading: string, text: string) =>
      change(({ mends }) => ({
        mends: [...mends.filter((old) => old.row !== row || old.heading !== heading), { row, heading, text }],
      })),
    include: (rows: number[], wanted: boolean) =>
      change(({ skip }) => ({
        skip: wanted ? skip.filter((row) => !rows.includes(row)) : [...new Set([...skip, ...rows])],
      })),
  };
}

export type Chooser = ReturnType<typeof useChoices>;

/** Another game's fields are mapped once, and this browser uses that for its next file too. */
export const mappings = {
  recall: (kind: string): ColumnChoice[] => JSON.parse(forBrowser.get(`mapping:${kind}`) ?? "[]"),
  remember: (kind: string, columns: ColumnChoice[]) => forBrowser.set(`mapping:${kind}`, JSON.stringify(columns)),
};
