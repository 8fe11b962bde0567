import { signal } from "@preact/signals";
import type { TableStore } from "../../store/table.ts";

export type ToolName = "move" | "select" | "ruler" | "ping" | "draw" | "walls" | "floors" | "zones" | "fog" | "objects";

export const GM_TOOLS: ToolName[] = ["select", "walls", "floors", "zones", "fog", "objects"];
export const tool = signal<ToolName>("move");

export function takeTool(name: ToolName): void {
  tool.value = name;
}

/** The tool that is in force on a store's board. None is while a cell is being picked, or in a replay. */
export function toolOf(store: TableStore): ToolName {
  const allowed = store.plays && !store.cellPick.value && (store.isGm || !GM_TOOLS.includes(tool.value));
  return allowed ? tool.value : "move";
}

/** A tool's settings, which last while other tools are in use. */
export function settings<Values extends object>(initial: Values) {
  const values = signal(initial);
  return {
    get now(): Values {
      return values.value;
    },
    set(change: Partial<Values>): void {
      values.value = { ...values.peek(), ...change };
    },
  };
}
