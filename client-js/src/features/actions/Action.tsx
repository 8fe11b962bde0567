import { SlidersHorizontal } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { type TableStore, useTable } from "../../store/table.ts";
import { Button } from "../../ui/Button.tsx";
import { openDialog } from "../../ui/Dialog.tsx";
import { percent, sentence } from "../../ui/format.ts";
import { Icon } from "../../ui/Icon.tsx";
import { useShortcuts } from "../../ui/keys.ts";
import { toast } from "../../ui/Toasts.tsx";
import { Tooltip } from "../../ui/Tooltip.tsx";
import type { ActionView } from "../../wire.ts";
import { Odds } from "../odds/Odds.tsx";
import { ActionDialog } from "./ActionDialog.tsx";
import { Catch } from "./Aiming.tsx";
import { barOf, openOptions } from "./layout.ts";
import { perform } from "./perform.ts";

export const Digit = ({ digit }: { digit?: string }) =>
  digit ? <span class="action-digit" data-text={digit} aria-hidden="true" /> : null;

/** The weapon on its user's sheet that an action is taken with. */
export function weaponOf(store: TableStore, { group, variant, weapon, do: act }: ActionView) {
  const weapons = group === "power" ? [] : store.tokens[act.token ?? ""]?.sheet?.weapons;
  return weapons?.find(({ name }) => name === (variant ?? weapon));
}

function Why({ action: { label, summary, why_not, odds, area, needs_cell } }: { action: ActionView }) {
  const round = !needs_cell && area;
  return (
    <div class="action-why">
      <p>
        <b>{label}</b> <span class="muted">{summary}</span>
      </p>
      {why_not && <p class="error">{sentence(why_not)}</p>}
      {round && <Catch area={round} />}
      {/* The charts would hide the area on the board. */}
      {odds && !round && <Odds odds={odds} meaning="to succeed" />}
    </div>
  );
}

/** The listeners with which a button shows, on the board, an area that lies round its user. */
function useAreaPreview(store: TableStore, action: ActionView) {
  const [looking, setLooking] = useState(false);
  useEffect(() => {
    if (!looking || !action.area || action.needs_cell) return;
    store.aimed.value = action;
    return () => {
      if (store.aimed.peek() === action && !store.cellPick.peek()) store.aimed.value = null;
    };
  }, [looking, action]);
  const [on, off] = [() => setLooking(true), () => setLooking(false)];
  return { onPointerEnter: on, onPointerLeave: off, onFocus: on, onBlur: off };
}

/** What sets a button apart from its neighbours: its weapon or patient, and what it is likely to do. */
function Reason({ action, otherwise = "" }: { action: ActionView; otherwise?: string }) {
  const store = useTable();
  const { label, weapon, aim, area, needs_cell, do: act } = action;
  const promise = action.promise.replace(/^about /, "~") || otherwise;
  const friends = (area && !needs_cell ? area : action).endangered.map((id) => store.nameOf(id)).join(", ");
  const particular =
    aim === "ally"
      ? `On ${store.nameOf(act.target ?? act.token)}`
      : weapon && !label.toLowerCase().includes(weapon.toLowerCase()) && weapon;
  const words = [particular, promise].filter(Boolean).join(": ");
  if (friends) return <small class="action-reason error">Endangers {friends}</small>;
  return words ? <small class="action-reason">{sentence(words)}</small> : null;
}

/** A longer label, or a count of ammunition, needs wider buttons than a fistfight does. */
const MOST_LETTERS_NARROW = 18;

interface Props {
  action: ActionView;
  /** The action still names the turn or the target before this one. */
  stale: boolean;
  small?: boolean;
  digit?: string;
}

export function Action({ action, stale, small, digit }: Props) {
  const store = useTable();
  const { label, odds, supply } = action;
  const bar = barOf(action);
  const weapon = weaponOf(store, action);
  const icon = (weapon?.state === "stowed" || !small ? weapon?.icon : undefined) ?? action.icon;
  const adjust = () => openDialog((close) => <ActionDialog action={action} onClose={close} />);
  const onClick = (event: UIEvent) => {
    // The second half of a double click would land on the next fighter's turn.
    if (stale || event.detail > 1) return;
    if (bar === null) perform(store, action, action.do);
    else if (store.isGm) adjust();
    else toast(`${label}: ${bar}`, "error");
  };
  useShortcuts(digit ? { [digit]: onClick } : {});
  const shared = {
    "aria-disabled": stale || bar !== null,
    "data-action": action.action,
    onClick,
    ...useAreaPreview(store, action),
  };
  const chance = odds && percent(odds.chance);
  if (small) {
    return (
      <Tooltip tip={<Why action={action} />}>
        <Button small variant="quiet" icon={icon} class={bar ? "barred" : ""} {...shared}>
          {label}
          {!bar && odds && odds.chance < 1 && <b>{chance}</b>}
          {supply && <small>{supply}</small>}
        </Button>
      </Tooltip>
    );
  }
  return (
    <li class={`action ${supply || label.length > MOST_LETTERS_NARROW ? "wordy" : ""}`}>
      <Tooltip tip={<Why action={action} />}>
        <button type="button" class={`tile action-button ${bar ? "barred" : ""}`} aria-keyshortcuts={digit} {...shared}>
          <Digit digit={digit} />
          <span class="action-label">{label}</span>
          {bar ? (
            <small class="action-reason">{sentence(bar)}</small>
          ) : (
            <>
              <Reason action={action} otherwise={odds ? undefined : weapon?.summary} />
              <span class="action-figures">
                <Icon icon={icon} size={18} />
                {odds && (
                  <b>
                    {chance}
                    {odds.unknown && <small title="Defence unknown"> ?</small>}
                  </b>
                )}{" "}
                {supply && <small>{supply.replace(" of ", "/")}</small>}
              </span>
            </>
          )}
        </button>
      </Tooltip>
      {(store.isGm ? !bar : openOptions(action)) && (
        <button
          type="button"
          class="action-options"
          aria-label={`Options for ${label}`}
          title="Options"
          disabled={stale}
          onClick={adjust}
        >
          <Icon icon={SlidersHorizontal} size={12} />
        </button>
      )}
    </li>
  );
}
