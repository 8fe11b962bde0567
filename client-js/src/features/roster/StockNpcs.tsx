import { Plus, UsersRound } from "lucide-preact";
import { useState } from "preact/hooks";
import { freeCell } from "../../board/geometry.ts";
import { useTable } from "../../store/table.ts";
import { useAttempt } from "../../store/useAttempt.ts";
import { Button } from "../../ui/Button.tsx";
import { Nothing, Problem } from "../../ui/Notices.tsx";
import { Switch } from "../../ui/Switch.tsx";
import { toast } from "../../ui/Toasts.tsx";
import type { StockFighter } from "../../wire.ts";
import { unusedName } from "../tokens/unusedName.ts";

/** The rule set's ready-made NPCs, each one click from the board. */
export function StockNpcs() {
  const store = useTable();
  const [hidden, setHidden] = useState(false);
  const { attempt, refusal } = useAttempt();
  const { scene } = store.view;
  const stock = store.rules?.stock ?? [];
  if (!scene || !stock.length) return <Nothing icon={UsersRound}>This rule set has no stock NPCs.</Nothing>;
  const add = async ({ name: kind, sheet }: StockFighter) => {
    const [name, at] = [unusedName(store, kind), freeCell(scene.grid, store.tokens)];
    if (await attempt({ type: "token.create", name, sheet, at, hidden })) toast(`${name} is on the board.`);
  };
  return (
    <div class="stack">
      <Switch label="Place them hidden" checked={hidden} onChange={setHidden} />
      <Problem text={refusal} />
      <ul class="ruled-list">
        {stock.map((fighter) => (
          <li key={fighter.name} class="row">
            <div class="grow">
              <b>{fighter.name}</b>
              <p class="muted small">{fighter.summary}</p>
            </div>
            <Button small icon={Plus} aria-label={`Add ${fighter.name}`} onClick={() => add(fighter)}>
              Add
            </Button>
          </li>
        ))}
      </ul>
    </div>
  );
}
