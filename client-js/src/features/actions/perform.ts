import type { TableStore } from "../../store/table.ts";
import { confirmDialog } from "../../ui/Dialog.tsx";
import type { ActionView, CombatAct } from "../../wire.ts";

/** An area round its user has no cell to choose, but is still shown first if it would harm a friend. */
export const needsAiming = ({ needs_cell, area }: ActionView) => needs_cell || Boolean(area?.endangered.length);

/** Sends an action, once it has its cell or its confirmation. */
export async function perform(store: TableStore, action: ActionView, act: CombatAct): Promise<void> {
  const actor = store.tokens[act.token ?? store.combat?.current ?? ""];
  if (needsAiming(action)) {
    const power = action.area ? action : undefined;
    store.cellPick.value = { act, label: action.label, cursor: act.to ?? actor?.at ?? [0, 0], power };
    return;
  }
  const question = {
    title: "Give up the fight?",
    body: `${actor?.name} takes no more turns in this combat.`,
    action: "Yield",
    danger: true,
  };
  if (act.action !== "yield" || (await confirmDialog(question))) await store.send(act);
}
