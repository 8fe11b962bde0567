import type { TableStore } from "../../store/table.ts";
import { confirmDialog } from "../../ui/Dialog.tsx";

/** A change of rules cancels an exchange that waits for an answer, so the GM is asked first. */
export async function mayChangeRules({ view }: TableStore): Promise<boolean> {
  if (!view.offers.some((offer) => offer.do.type === "prompt.answer")) return true;
  return confirmDialog({
    title: "Cancel the open exchange?",
    body: `${view.waiting?.text}. Changing the rules now cancels that exchange, and the action must be taken again.`,
    action: "Change the rules",
    danger: true,
  });
}
