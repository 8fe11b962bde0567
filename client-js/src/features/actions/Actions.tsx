import { ChevronDown, ChevronUp, SlidersHorizontal } from "lucide-preact";
import { useState } from "preact/hooks";
import { useTable } from "../../store/table.ts";
import { useAsk } from "../../store/useAsk.ts";
import { Button } from "../../ui/Button.tsx";
import { openDialog } from "../../ui/Dialog.tsx";
import { percent, sentence } from "../../ui/format.ts";
import { Icon } from "../../ui/Icon.tsx";
import { useShortcuts } from "../../ui/keys.ts";
import { toast } from "../../ui/Toasts.tsx";
import { Tooltip } from "../../ui/Tooltip.tsx";
import type { ActionView } from "../../wire.ts";
import { propertiesOf } from "../forms/schema.ts";
import { Odds } from "../odds/Odds.tsx";
import { ActionDialog } from "./ActionDialog.tsx";
import { Approach } from "./Approach.tsx";
import { perform } from "./perform.ts";
import "./Actions.css";

/** What has no target, roll or option takes a small button, below the rest. */
const isMinor = ({ group, needs_target, odds, options, relevant }: ActionView) =>
  group === "turn" || (relevant && !needs_target && !odds && !options);

const MOST_ALIKE = 3;

/** A row of actions that are all barred for one reason is only in the way, unless that bars the ordinary attack too. */
function worthShowing(actions: ActionView[]): ActionView[] {
  const relevant = actions.filter((action) => action.relevant);
  const alike = (reason: string) => relevant.filter(({ why_not }) => why_not === reason).length;
  return relevant.filter(({ why_not }) => !why_not || why_not === relevant[0]?.why_not || alike(why_not) <= MOST_ALIKE);
}

function Why({ action: { label, summary, why_not, odds } }: { action: ActionView }) {
  return (
    <div class="action-why">
      <p>
        <b>{label}</b> <span class="muted">{summary}</span>
      </p>
      {why_not && <p class="error">{sentence(why_not)}</p>}
      {odds && <Odds odds={odds} meaning="to succeed" />}
    </div>
  );
}

/** While `stale`, the action still names the turn or the target before this one. */
function Action({ action, stale, digit }: { action: ActionView; stale: boolean; digit?: string }) {
  const store = useTable();
  const { label, icon, why_not, odds } = action;
  const adjust = () => openDialog((close) => <ActionDialog action={action} onClose={close} />);
  const onClick = (event: UIEvent) => {
    // The second half of a double click would land on the next fighter's turn.
    if (stale || event.detail > 1) return;
    if (why_not === null) perform(store, action, action.do);
    else if (store.isGm) adjust();
    else toast(`${label}: ${why_not}`, "error");
  };
  useShortcuts(digit ? { [digit]: onClick } : {});
  const shared = { "aria-disabled": stale || why_not !== null, "data-action": action.action, onClick };
  if (isMinor(action)) {
    return (
      <Tooltip tip={<Why action={action} />}>
        <Button small variant="quiet" icon={icon} class={why_not ? "barred" : ""} {...shared}>
          {label}
        </Button>
      </Tooltip>
    );
  }
  return (
    <li class="action">
      <Tooltip tip={<Why action={action} />}>
        <button
          type="button"
          class={`tile action-button ${why_not ? "barred" : ""}`}
          aria-keyshortcuts={digit}
          {...shared}
        >
          {digit && <span class="action-digit" data-text={digit} aria-hidden="true" />}
          {!why_not && <Icon icon={icon} size={20} />}
          <span class="action-text">
            <span class="action-label">{label}</span>
            {why_not ? (
              <small class="action-reason">{sentence(why_not)}</small>
            ) : (
              odds && (
                <b>
                  {percent(odds.chance)}
                  {odds.unknown && <small title="Defence unknown"> ?</small>}
                </b>
              )
            )}
          </span>
        </button>
      </Tooltip>
      {(store.isGm ? !why_not : propertiesOf(action.options).length > 0) && (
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

export function Actions({ token }: { token: string }) {
  const store = useTable();
  const [all, setAll] = useState(false);
  const target = store.target.value === token ? null : store.target.value;
  const { answer, error, loading } = useAsk({ type: "actions", token, target }, store.revision.value);
  const actions = answer?.actions ?? [];
  const groups = [...new Set(actions.map(({ group }) => group))];
  const fighting = groups
    .flatMap((name) => actions.filter(({ group }) => group === name))
    .filter((action) => !isMinor(action));
  // A phone shows only the start of this row, and whoever cannot move will want to get up.
  const stuck = actions.some(({ action, why_not }) => action === "move" && why_not);
  const rank = ({ group, why_not }: ActionView) => (group === "turn" ? 1 : stuck && !why_not ? 0 : 2);
  const minor = actions.filter(isMinor).sort((a, b) => rank(a) - rank(b));
  const first = worthShowing(fighting);
  const folded = fighting.length - first.length;
  const shown = all ? fighting : first;
  const digits = new Map(shown.slice(0, 9).map((action, index) => [action, String(index + 1)]));
  const draw = (action: ActionView) => (
    <Action key={action.action} action={action} stale={loading} digit={digits.get(action)} />
  );
  if (error) return <p class="actions muted small">{error}</p>;
  return (
    <div class="actions" aria-busy={loading}>
      <ul aria-label="Actions">
        {target && <Approach actor={token} target={target} />}
        {shown.map(draw)}
      </ul>
      <div class="actions-turn">
        <div class="grow">{minor.map(draw)}</div>
        {folded > 0 && (
          <Button
            small
            variant="quiet"
            icon={all ? ChevronDown : ChevronUp}
            aria-label={all ? "Fewer actions" : `${folded} more actions`}
            onClick={() => setAll(!all)}
          >
            <span class="roomy">{all ? "Fewer" : `${folded} more`}</span>
          </Button>
        )}
      </div>
    </div>
  );
}
