import type { TableStore } from "../../store/table.ts";

/** The name, numbered if the roster already has it. */
export function unusedName(store: TableStore, name: string): string {
  const taken = new Set(Object.values(store.view.gm?.roster ?? {}).map((fighter) => fighter.name));
  let unused = name;
  for (let number = 2; taken.has(unused); number++) unused = `${name} ${number}`;
  return unused;
}
