import { inWords } from "../../ui/format.ts";
import type { ActionView } from "../../wire.ts";

/** The buttons of one action, for many weapons or powers, folded into one that opens. */
export interface Shelf {
  id: string;
  title: string;
  icon: string;
  actions: ActionView[];
}

export type Entry = ActionView | Shelf;

const MOST_ALIKE = 3;
const MOST_TILES_UNFOLDED = 4;
const MOST_SMALL_UNFOLDED = 2;

export const isShelf = (entry: Entry): entry is Shelf => "actions" in entry;
export const keyOf = (entry: Entry) => (isShelf(entry) ? `shelf ${entry.id}` : `${entry.action}/${entry.variant}`);

/** Why it cannot be begun. An area that is only badly aimed can be. */
export const barOf = ({ why_not, area }: ActionView) => (area?.aimable ? null : why_not);

/** The options that are left to choose, now that the button has named its weapon or power. */
export const hasOptions = ({ options, variant }: ActionView) =>
  Object.keys(options?.properties ?? {}).length > (variant === null ? 0 : 1);

/** What has no target, roll or option takes a small button, below the rest. */
export const isMinor = (action: ActionView) =>
  action.group === "turn" ||
  (action.relevant && action.aim === "self" && action.group !== "power" && !action.odds && !hasOptions(action));

/** A row of actions that are all barred for one reason is only in the way, unless that bars the ordinary attack too. */
export function worthShowing(actions: ActionView[]): ActionView[] {
  const relevant = actions.filter((action) => action.relevant);
  const reasons = relevant.map((action) => action.group !== "power" && barOf(action));
  const alike = (reason: string) => reasons.filter((other) => other === reason).length;
  return relevant.filter((_, index) => {
    const reason = reasons[index];
    return !reason || reason === reasons[0] || alike(reason) <= MOST_ALIKE;
  });
}

function titleOf({ action, group }: ActionView): string {
  return group === "power" ? "Powers" : inWords(action);
}

/** Puts the buttons of each action that has too many on a shelf. */
export function shelved(actions: ActionView[], small: boolean): Entry[] {
  return actions.flatMap((first): Entry[] => {
    const alike = actions.filter(({ action }) => action === first.action);
    if (alike.length <= (small ? MOST_SMALL_UNFOLDED : MOST_TILES_UNFOLDED)) return [first];
    const icon = first.group === "power" ? "bolt" : first.icon;
    return first === alike[0] ? [{ id: first.action, title: titleOf(first), icon, actions: alike }] : [];
  });
}
