import { Plus, UsersRound } from "lucide-preact";
import { useState } from "preact/hooks";
import { type Cell, freeCell } from "../../board/geometry.ts";
import { useTable } from "../../store/table.ts";
import { useAttempt } from "../../store/useAttempt.ts";
import { Button } from "../../ui/Button.tsx";
import { Nothing, Problem } from "../../ui/Notices.tsx";
import { Switch } from "../../ui/Switch.tsx";
import { toast } from "../../ui/Toasts.tsx";
import type { StockFighter } from "../../wire.ts";
import { unusedName } from "../tokens/unusedName.ts";

const COUNTS = Array.from({ length: 20 }, (_, index) => index + 1);

/** The rule set's ready-made NPCs, each one click from the board. */
export function StockNpcs() {
  const store = useTable();
  const [hidden, setHidden] = useState(false);
  const [count, setCount] = useState(1);
  const [rolling, setRolling] = useState(false);
  const { attempt, refusal } = useAttempt();
  const { scene } = store.view;
  const stock = store.rules?.stock ?? [];
  if (!scene || !stock.length) return <Nothing icon={UsersRound}>This rule set has no stock NPCs.</Nothing>;
  const adding = count > 1 ? `Add ${count}` : "Add";
  const add = async ({ name: kind, sheet, size = 1 }: StockFighter) => {
    const { grid } = scene;
    const [name, [column, row]] = [unusedName(store, kind), freeCell(grid, store.tokens)];
    // The server finds room near this cell, which must itself be far enough from the edge.
    const inside = (place: number, length: number) => Math.max(size >> 1, Math.min(place, length - size));
    const at: Cell = [inside(column, grid.columns), inside(row, grid.rows)];
    const roll_hit_points = rolling && Boolean(sheet.hit_dice);
    if (await attempt({ type: "token.create", name, sheet, size, at, hidden, count, roll_hit_points }))
      toast(count > 1 ? `${name} and ${count - 1} more are on the board.` : `${name} is on the board.`);
  };
  return (
    <div class="stack">
      <div class="roster-bar stock-bar">
        <label class="row small muted">
          How many
          <select value={count} onChange={(event) => setCount(Number(event.currentTarget.value))}>
            {COUNTS.map((each) => (
              <option key={each}>{each}</option>
            ))}
          </select>
        </label>
        <Switch label="Place them hidden" checked={hidden} onChange={setHidden} />
        {store.rules?.rolls_hit_points && (
          <Switch label="Roll monsters’ hit points" checked={rolling} onChange={setRolling} />
        )}
      </div>
      <Problem text={refusal} />
      <ul class="ruled-list">
        {stock.map((fighter) => (
          <li key={fighter.name} class="row">
            <div class="grow">
              <b>{fighter.name}</b> {(fighter.size ?? 1) > 1 && <span class="badge">{fighter.size} cells across</span>}
              <p class="muted small">{fighter.summary}</p>
            </div>
            <Button small icon={Plus} aria-label={`${adding} ${fighter.name}`} onClick={() => add(fighter)}>
              {adding}
            </Button>
          </li>
        ))}
      </ul>
    </div>
  );
}
