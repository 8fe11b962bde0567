import { inWords } from "../../ui/format.ts";
import type { ChartView } from "../../wire.ts";
import { type Data, describeValue, propertiesOf, type Schema, titleOf } from "../forms/schema.ts";

export interface Column {
  name: string;
  title: string;
  schema: Schema;
}

const LEADING = ["name", "label", "low", "high"];
const rank = ({ name }: Column) => (LEADING.includes(name) ? LEADING.indexOf(name) : LEADING.length);

/** What can be edited: a row's own name, then the numbers that it covers, then the rest. */
export function columnsOf(chart: ChartView): Column[] {
  return propertiesOf(chart.row)
    .filter(([name]) => name !== "id" && name !== "origin")
    .map(([name, schema]) => ({ name, title: titleOf(name, schema), schema }))
    .sort((a, b) => rank(a) - rank(b));
}

export function idInWords(row: Data): string {
  return inWords(String(row.id).replace(/(\d)-(\d)/g, "$1–$2"));
}

export function rowName(row: Data): string {
  return String(row.name || row.label || idInWords(row));
}

export function isBanded(chart: ChartView): boolean {
  return columnsOf(chart).filter(({ name }) => name === "low" || name === "high").length === 2;
}

/** Whether the ids say anything that the columns do not: a die's face does, and the numbers of a band do not. */
export function idsTell(chart: ChartView): boolean {
  const numbered = chart.rows.every(({ id }) => /\d/.test(String(id)));
  return numbered ? !isBanded(chart) : chart.rows.some(({ name, label }) => !name && !label);
}

export function bandOf({ low = null, high = null }: Data): string {
  if (low === null) return high === null ? "Any" : `${high} or less`;
  if (high === null) return `${low} or more`;
  return low === high ? `${low}` : `${low}${Number(low) < 0 ? " to " : "–"}${high}`;
}

export function rowText(chart: ChartView, row: Data): string {
  return [rowName(row), ...columnsOf(chart).map(({ name, schema }) => describeValue(schema, row[name]))].join(" ");
}
