import { centreOf, distance } from "../../board/geometry.ts";
import { type TableStore, useTable } from "../../store/table.ts";
import { Icon } from "../../ui/Icon.tsx";
import type { CombatAct } from "../../wire.ts";

/** The server offers one move toward each foe. Of namesakes' moves, this takes the one that ends nearest the target. */
function moveToward(store: TableStore, actor: string, targetId: string): CombatAct | undefined {
  const { offers, scene } = store.view;
  const target = store.tokens[targetId];
  if (!scene || !target) return undefined;
  const moves = offers.flatMap(({ label, do: act }) =>
    act.type === "combat.act" && act.action === "move" && act.token === actor && label.endsWith(` ${target.name}`)
      ? [act]
      : [],
  );
  const short = ({ to }: CombatAct) => distance(centreOf(scene.grid, to ?? target.at), centreOf(scene.grid, target.at));
  return moves.sort((a, b) => short(a) - short(b))[0];
}

/** One click takes the fighter as near to a distant target as their move allows. */
export function Approach({ actor, target }: { actor: string; target: string }) {
  const store = useTable();
  const move = moveToward(store, actor, target);
  if (!move) return null;
  // The second half of a double click would land on the next fighter's turn.
  const onClick = (event: UIEvent) => event.detail < 2 && store.send(move);
  return (
    <li class="action">
      <button type="button" class="tile action-button" data-action="approach" onClick={onClick}>
        <span class="action-label">Approach</span>
        <small class="action-reason">{store.nameOf(target)}</small>
        <span class="action-figures">
          <Icon icon="move" size={18} />
        </span>
      </button>
    </li>
  );
}
