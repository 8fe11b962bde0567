import { TriangleAlert } from "lucide-preact";
import { useLayoutEffect } from "preact/hooks";
import { type CellPick, useTable } from "../../store/table.ts";
import { useAskInTurn } from "../../store/useAskInTurn.ts";
import { Button } from "../../ui/Button.tsx";
import { percent, sentence } from "../../ui/format.ts";
import { Icon } from "../../ui/Icon.tsx";
import type { ActionView, AreaView } from "../../wire.ts";
import "./Aiming.css";

const MOST_NAMES = 6;

/** Whom an area would catch, with the friends whom it would harm apart. */
export function Catch({ area: { caught, endangered } }: { area: AreaView }) {
  const store = useTable();
  const named = (ids: string[]) => {
    const names = ids.map((id) => store.nameOf(id));
    const shown =
      names.length > MOST_NAMES + 1 ? [...names.slice(0, MOST_NAMES), `${names.length - MOST_NAMES} more`] : names;
    return new Intl.ListFormat("en-GB").format(shown);
  };
  const isObject = (id: string) => Number(Boolean(store.tokens[id]?.prop));
  const meant = caught.filter((id) => !endangered.includes(id)).sort((a, b) => isObject(a) - isObject(b));
  return (
    <>
      {(meant.length > 0 || !endangered.length) && <p>Catches {named(meant) || "nobody in sight"}</p>}
      {endangered.length > 0 && (
        <p class="aiming-danger">
          <Icon icon={TriangleAlert} size={14} />
          Endangers {named(endangered)}
        </p>
      )}
    </>
  );
}

interface Props {
  pick: CellPick;
  /** As its button had it, before it was aimed. */
  action: ActionView;
  onConfirm: () => void;
  onCancel: () => void;
}

/** Stands in for the action bar while an area is aimed, and tells the board what to draw. */
export function Aiming({ pick, action, onConfirm, onCancel }: Props) {
  const store = useTable();
  const { answer, error } = useAskInTurn({ type: "odds", do: { ...pick.act, to: pick.cursor } });
  const aimed = answer ?? action;
  useLayoutEffect(() => {
    store.aimed.value = aimed;
    return () => {
      store.aimed.value = null;
    };
  }, [aimed]);
  const problem = error ?? aimed.why_not;
  const outlook = [aimed.odds && aimed.odds.chance < 1 && `${percent(aimed.odds.chance)} on target`, aimed.promise];
  return (
    <section class="aiming panel" aria-label="Aiming">
      <span class="emblem">
        <Icon icon={action.icon} size={20} />
      </span>
      <div class="grow">
        <h2>
          {action.label} <span class="muted small">{outlook.filter(Boolean).join(" · ")}</span>
        </h2>
        <div class="aiming-catch" aria-live="polite">
          {problem ? <p class="error">{sentence(problem)}</p> : aimed.area && <Catch area={aimed.area} />}
        </div>
      </div>
      <footer class="row">
        <p class="grow muted small">
          {action.needs_cell && <span class="for-mouse">Click a cell, or use the arrows and Enter. Esc cancels.</span>}
          {action.needs_cell && <span class="for-touch">Tap a cell to aim.</span>}
        </p>
        <Button onClick={onCancel}>Cancel</Button>
        <Button
          variant={aimed.area?.endangered.length ? "danger" : "primary"}
          disabled={problem !== null}
          onClick={onConfirm}
        >
          Confirm
        </Button>
      </footer>
    </section>
  );
}
