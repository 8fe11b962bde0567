import { inWords } from "../../ui/format.ts";
import type { ActionView, WeaponView } from "../../wire.ts";
import { propertiesOf } from "../forms/schema.ts";

/** The buttons of one action, for many weapons or powers, folded into one that opens. */
export interface Shelf {
  id: string;
  title: string;
  icon: string;
  actions: ActionView[];
}

export type Entry = ActionView | Shelf;

const MOST_ALIKE = 3;
const MOST_BESIDE_APPROACH = 6;
const MOST_IN_A_ROW = 7;
const MOST_TILES_UNFOLDED = 4;
const MOST_SMALL_UNFOLDED = 2;

export const isShelf = (entry: Entry): entry is Shelf => "actions" in entry;
export const keyOf = (entry: Entry) => (isShelf(entry) ? `shelf ${entry.id}` : `${entry.action}/${entry.variant}`);

/** Why it cannot be begun. An area that is only badly aimed can be. */
export const barOf = ({ why_not, area }: ActionView) => (area?.aimable ? null : why_not);

/** The options that are left to choose, now that the button has named its weapon or power. */
export function openOptions({ options, variant, do: act }: ActionView): ActionView["options"] {
  const open = propertiesOf(options).filter(([name]) => String(act.options?.[name]) !== variant);
  return open.length ? { ...options, properties: Object.fromEntries(open) } : null;
}

/** What has no target, roll or option takes a small button, below the rest. So does first aid on oneself. */
function isMinor(action: ActionView): boolean {
  const { group, relevant, aim, odds, do: act } = action;
  if (group === "turn") return true;
  if (group === "power" || !relevant || openOptions(action)) return false;
  return aim === "ally" ? (act.target ?? act.token) === act.token : aim === "self" && !odds;
}

/**
 * A row of actions that are all barred for one reason is only in the way. If that bars the ordinary attack too, the row
 * stays, but beside a weapon or a power that can be used, the ordinary attack speaks for it.
 */
function worthShowing(actions: ActionView[]): ActionView[] {
  const relevant = actions.filter((action) => action.relevant);
  const reasons = relevant.map((action) => action.group !== "power" && barOf(action));
  const alike = (reason: string) => reasons.filter((other) => other === reason).length;
  const ordinary = relevant.findIndex(({ group }) => group !== "power");
  const armed = relevant.some((action) => (action.weapon || action.group === "power") && !barOf(action));
  return relevant.filter((_, index) => {
    const reason = reasons[index];
    if (!reason || index === ordinary) return true;
    if (armed) return alike(reason) < MOST_ALIKE;
    return (reason === reasons[0] && index < MOST_BESIDE_APPROACH) || alike(reason) <= MOST_ALIKE;
  });
}

/** Where there is more than a row of them, a blow that cannot be struck gives its place to those that can. */
function uncrowded(actions: ActionView[]): ActionView[] {
  if (actions.length <= MOST_IN_A_ROW) return actions;
  const bare = actions.filter(({ weapon, group }) => !weapon && group !== "power");
  return actions.filter((action) => !(barOf(action) && bare.indexOf(action) > 0));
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

/** A phone shows only the start of the row of small buttons, and whoever cannot move will want to get up. */
function inSmallRow(actions: ActionView[]): ActionView[] {
  const stuck = actions.some(({ action, why_not }) => action === "move" && why_not);
  const rank = ({ action, aim, group, variant, why_not }: ActionView) => {
    if (group === "turn") return action === "move" || action === "pass" ? 1 : 3;
    return variant ? 2 : stuck && !why_not && aim === "self" ? 0 : 4;
  };
  return actions.toSorted((a, b) => rank(a) - rank(b));
}

/**
 * The bar in a combat: the weapons in hand, the powers and then the rest, group by group, over a row of small buttons.
 * `folded` counts those that only `all` shows.
 */
export function laidOut(actions: ActionView[], weapons: WeaponView[], all: boolean) {
  const groups = actions.map(({ group }) => group);
  const stowed = ({ weapon }: ActionView) => weapons.some(({ name, state }) => name === weapon && state !== "in-hand");
  const rank = (action: ActionView) => {
    if (action.weapon && !stowed(action)) return action.variant ? 0 : 1;
    return action.group === "power" ? 2 : 3;
  };
  const large = actions
    .filter((action) => !isMinor(action))
    .sort((a, b) => rank(a) - rank(b) || groups.indexOf(a.group) - groups.indexOf(b.group));
  const minor = inSmallRow(actions.filter(isMinor));
  const firstLarge = uncrowded(worthShowing(large.filter((action) => !(stowed(action) && action.why_not))));
  const firstMinor = minor.filter(({ action }) => action !== "drop");
  return {
    tiles: shelved(all ? large : firstLarge, false),
    small: shelved(all ? minor : firstMinor, true),
    folded: actions.length - firstLarge.length - firstMinor.length,
  };
}
