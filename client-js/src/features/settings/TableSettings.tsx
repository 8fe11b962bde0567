import { useTable } from "../../store/table.ts";
import { Button } from "../../ui/Button.tsx";
import { type Closable, Dialog } from "../../ui/Dialog.tsx";
import { Field } from "../../ui/Field.tsx";
import { duration } from "../../ui/format.ts";
import { Switch } from "../../ui/Switch.tsx";
import type { TableControl } from "../../wire.ts";
import { openReference } from "../reference/open.ts";
import { SideColours } from "../tokens/LookFields.tsx";
import { ORDERS } from "../tokens/standingOrders.ts";

const TIMERS = [10, 15, 20, 30, 45, 60, 120, 300];
const DELAYS = [0, 10, 30, 60, 120, 180, 300];

/** Each control takes effect at once. */
export function TableSettings({ onClose }: Closable) {
  const store = useTable();
  const { table, gm } = store.view;
  if (!gm) return null;
  const control = (change: Omit<TableControl, "type">) => store.send({ type: "table.control", ...change });
  const rename = (typed: string) => typed.trim() && typed.trim() !== table.name && control({ name: typed.trim() });
  const timers = [...new Set([...TIMERS, table.prompt_seconds ?? 10])].sort((a, b) => a - b);
  const delays = [...new Set([...DELAYS, table.delay])].sort((a, b) => a - b);
  return (
    <Dialog title="Table settings" onClose={onClose}>
      <div class="stack table-settings">
        <Field label="Table name">
          <input
            type="text"
            required
            maxLength={80}
            defaultValue={table.name}
            onBlur={(event) => rename(event.currentTarget.value)}
            onKeyDown={(event) => event.key === "Enter" && rename(event.currentTarget.value)}
          />
        </Field>
        <h3 class="eyebrow">Play</h3>
        <Switch
          label="Roll in the open"
          hint="Everyone sees the dice and modifiers of NPCs from now on."
          checked={gm.open_rolls}
          onChange={(open_rolls) => control({ open_rolls })}
        />
        <Switch
          label="Allow physical dice"
          hint="Players may type in what they rolled. Such dice are marked on the card."
          checked={table.physical_dice}
          onChange={(physical_dice) => control({ physical_dice })}
        />
        <Switch
          label="Approve players’ changes"
          hint="A change to a name, sheet or portrait waits for you. Otherwise you get a card that lists it."
          checked={table.approve_changes}
          onChange={(approve_changes) => control({ approve_changes })}
        />
        <Field label="When an NPC is attacked" hint="A token’s menu can give one an order of its own.">
          <select
            value={gm.npc_defence}
            onChange={(event) => control({ npc_defence: event.currentTarget.value as typeof gm.npc_defence })}
          >
            {ORDERS.map(([defend, label]) => (
              <option key={defend} value={defend}>
                {label}
              </option>
            ))}
          </select>
        </Field>
        <Field label="Prompt timer" hint="When it runs out, the best defence is used.">
          <select
            value={table.prompt_seconds ?? ""}
            onChange={(event) => control({ prompt_seconds: Number(event.currentTarget.value) || null })}
          >
            <option value="">Wait for ever</option>
            {timers.map((seconds) => (
              <option key={seconds} value={seconds}>
                {duration(seconds)}
              </option>
            ))}
          </select>
        </Field>
        <div class="row">
          <p class="grow muted small">{table.rules_name} has settings of its own, and its charts can be changed.</p>
          <Button small onClick={() => openReference("settings")}>
            This table's rules…
          </Button>
        </div>
        <SideColours />
        <h3 class="eyebrow">Spectators</h3>
        <Field label="Spectators see" hint="Hidden tokens and NPC sheets never reach them.">
          <select
            value={gm.spectators_see}
            onChange={(event) => control({ spectators_see: event.currentTarget.value as "party" | "board" })}
          >
            <option value="party">What the party sees</option>
            <option value="board">The whole unhidden board</option>
          </select>
        </Field>
        <Field
          label="Delay"
          hint="Keeps spectators and the overlay behind, so that players learn nothing from a stream."
        >
          <select value={table.delay} onChange={(event) => control({ delay: Number(event.currentTarget.value) })}>
            {delays.map((seconds) => (
              <option key={seconds} value={seconds}>
                {seconds ? duration(seconds) : "None"}
              </option>
            ))}
          </select>
        </Field>
      </div>
    </Dialog>
  );
}
