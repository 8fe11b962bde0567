import { ChevronDown, ChevronUp } from "lucide-preact";
import { useRef, useState } from "preact/hooks";
import { answering } from "../../store/answering.ts";
import { useTable } from "../../store/table.ts";
import { useAsk } from "../../store/useAsk.ts";
import { Button } from "../../ui/Button.tsx";
import { Approach } from "./Approach.tsx";
import { barOf, type Entry, isShelf, laidOut, shelved } from "./layout.ts";
import { Entries, OpenShelf } from "./Shelf.tsx";
import { Target } from "./Target.tsx";
import "./Actions.css";

/** A token's buttons against its target, and the shelf that is open. A shelf shuts when the turn or the fighter changes. */
function useActions(token: string) {
  const store = useTable();
  const target = store.target.value === token ? null : store.target.value;
  const { answer, error, ...asked } = useAsk({ type: "actions", token, target, buttons: true }, store.revision.value);
  const loading = asked.loading || answering.value;
  const occasion = `${token} ${store.combat?.turn}`;
  // Most updates leave the turn and the target as they were, and a press that comes with one must not be lost.
  const answered = useRef("");
  if (!asked.loading) answered.current = `${occasion} ${target}`;
  const stale = answered.current !== `${occasion} ${target}` || answering.value;
  const [opened, setOpened] = useState({ id: "", occasion });
  const open = (id: string) => setOpened({ id, occasion });
  const openShelf = (entries: Entry[]) => {
    const shelf = entries.filter(isShelf).find(({ id }) => id === opened.id && occasion === opened.occasion);
    return shelf && <OpenShelf shelf={shelf} loading={loading} stale={stale} onClose={() => open("")} />;
  };
  return { actions: answer?.actions ?? [], target, error, loading, stale, open, openShelf };
}

/** What a fighter in the combat can do. */
export function Actions({ token }: { token: string }) {
  const [all, setAll] = useState(false);
  const { actions, target, error, loading, stale, open, openShelf } = useActions(token);
  const weapons = useTable().tokens[token]?.sheet?.weapons ?? [];
  const { tiles, small, folded } = laidOut(actions, weapons, all);
  if (error) return <p class="actions muted small">{error}</p>;
  return (
    openShelf([...tiles, ...small]) ?? (
      <div class="actions" aria-busy={loading}>
        <ul aria-label="Actions">
          {target && <Approach actor={token} target={target} />}
          <Entries entries={tiles} stale={stale} onOpen={open} />
        </ul>
        <div class="actions-turn">
          <div class="grow">
            <Entries small entries={small} stale={stale} onOpen={open} />
          </div>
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
    )
  );
}

/** What can be done while there is no combat. For a fighter with nothing to do, it is nothing. */
export function PeacefulActions({ token }: { token: string }) {
  const store = useTable();
  const { actions, loading, stale, open, openShelf } = useActions(token);
  const side = store.tokens[token]?.side;
  const friends = Object.entries(store.tokens).filter(([, other]) => other.side === side && !other.prop);
  const anyHurt = friends.some(([, { health }]) => health < 1);
  // Help that the present patient does not need stays in sight while another might.
  const useful = actions.filter((action) => !barOf(action) || (action.aim === "ally" && (action.relevant || anyHurt)));
  const entries = shelved(useful, true);
  const others = friends.map(([id]) => id).filter((id) => id !== token);
  if (!useful.length) return null;
  return (
    <div class="peaceful">
      {openShelf(entries) ?? (
        <div class="actions actions-turn" aria-busy={loading}>
          <div class="grow">
            <Entries small entries={entries} stale={stale} onOpen={open} />
          </div>
        </div>
      )}
      {others.length > 0 && useful.some(({ aim }) => aim === "ally") && (
        <Target label="Patient" none={`On ${store.nameOf(token)}`} icon="aid" fighters={others} />
      )}
    </div>
  );
}
