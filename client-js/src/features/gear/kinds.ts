import { useAsk } from "../../store/useAsk.ts";
import type { Description, RulesAnswer, StockItem } from "../../wire.ts";
import { type Data, fieldOf, type Schema, shapeOf } from "../forms/schema.ts";

/** What a GM can make in a form. */
export type Kind = "weapon" | "power" | "effect";

export const stockOf = (rules: RulesAnswer | null, kind: Kind): StockItem[] => rules?.[`${kind}s`] ?? [];

export function formOf(rules: RulesAnswer | null, kind: Kind): Schema {
  if (kind === "effect") return rules?.edits.find(({ edit }) => edit === "effect")?.options ?? {};
  return shapeOf(fieldOf(rules?.sheet, `${kind}s`).items ?? {});
}

/** The latest words for it. One that has no name yet is described all the same. */
export function useDescription(kind: Kind, data: Data): Description | null {
  return useAsk({ type: "describe", kind, data: { ...data, name: String(data.name ?? "").trim() || `This ${kind}` } })
    .answer;
}
