import { Flag, Swords } from "lucide-preact";
import { useState } from "preact/hooks";
import { bySide, NEUTRAL } from "../../board/sides.ts";
import { useTable } from "../../store/table.ts";
import { Button } from "../../ui/Button.tsx";
import { type Closable, confirmDialog, openDialog } from "../../ui/Dialog.tsx";
import { Switch } from "../../ui/Switch.tsx";
import { toggled } from "../../ui/toggled.ts";
import type { Bout } from "../../wire.ts";
import { CommandDialog } from "../forms/CommandDialog.tsx";
import { Avatar } from "../tokens/Avatar.tsx";
import { SideInput } from "../tokens/SideInput.tsx";
import { BoutFields } from "./Bouts.tsx";
import "./CombatButton.css";

function StartCombat({ onClose }: Closable) {
  const store = useTable();
  const all = bySide(store.tokens).filter(([, { prop }]) => !prop);
  const selected = store.selection.filter((id) => !store.tokens[id]?.prop);
  const selectedSides = new Set(selected.map((id) => store.tokens[id]?.side));
  const [chosen, setChosen] = useState(
    selectedSides.size > 1 ? selected : all.filter(([, { out, side }]) => !out && side !== NEUTRAL).map(([id]) => id),
  );
  const [surprised, setSurprised] = useState<string[]>([]);
  const [sides, setSides] = useState<Record<string, string>>({});
  const [bout, setBout] = useState<Bout | null>(null);
  const [shared, setShared] = useState(false);
  const tokens = chosen.filter((id) => id in store.tokens);
  const sideOf = (id: string) => sides[id]?.trim() || (store.tokens[id]?.side ?? "");
  const fielded = [...new Set(tokens.map(sideOf))];
  const opposed = fielded.length > 1;
  const npcSides = tokens.filter((id) => store.tokens[id]?.npc).map(sideOf);
  const crowded = new Set(npcSides).size < npcSides.length;
  const surprise = (side: string) => {
    const members = tokens.filter((id) => sideOf(id) === side);
    const already = members.every((id) => surprised.includes(id));
    const others = surprised.filter((id) => !members.includes(id));
    return (
      <Button
        key={side}
        small
        aria-pressed={already}
        onClick={() => setSurprised(already ? others : [...others, ...members])}
      >
        <span class="truncate">{side}</span>
      </Button>
    );
  };
  const command = {
    type: "combat.start" as const,
    tokens,
    sides: Object.fromEntries(tokens.filter((id) => id in sides).map((id) => [id, sideOf(id)])),
    surprised: surprised.filter((id) => tokens.includes(id)),
    bout,
    share_initiative: crowded && shared,
  };
  return (
    <CommandDialog
      title="Start a combat"
      action="Begin"
      size="medium"
      command={opposed ? command : null}
      onClose={onClose}
    >
      <table class="muster">
        <thead class="eyebrow">
          <tr>
            <th>Fighter</th>
            <th>Side</th>
            <th>Surprised</th>
          </tr>
        </thead>
        <tbody>
          {all.map(([id, token]) => (
            <tr key={id}>
              <td>
                <label class="row">
                  <input
                    type="checkbox"
                    checked={chosen.includes(id)}
                    onChange={() => setChosen(toggled(chosen, id))}
                  />
                  <Avatar token={token} size={28} />
                  <span class="truncate">{token.name}</span>
                  {(token.out || token.hidden) && <span class="badge">{token.out ?? "Hidden"}</span>}
                </label>
              </td>
              <td>
                <SideInput
                  label={`Side of ${token.name}`}
                  value={sides[id] ?? token.side}
                  placeholder={token.side}
                  onChange={(side) => setSides({ ...sides, [id]: side })}
                />
              </td>
              <td>
                <input
                  type="checkbox"
                  aria-label={`${token.name} is surprised`}
                  disabled={!chosen.includes(id)}
                  checked={surprised.includes(id)}
                  onChange={() => setSurprised(toggled(surprised, id))}
                />
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {opposed && tokens.length > fielded.length && (
        <fieldset class="row wrap" aria-label="Surprise a whole side">
          <span class="muted small grow">Surprise a whole side</span>
          {fielded.map(surprise)}
        </fieldset>
      )}
      {crowded && (
        <Switch
          label="Like NPCs share an initiative"
          hint="Goblin 1 and Goblin 2 roll once, and are one entry in the turn order."
          checked={shared}
          onChange={setShared}
        />
      )}
      <BoutFields bout={bout} onChange={setBout} />
      {!opposed && (
        <p class="muted small">A combat needs fighters on two sides. Tick more of them, or type another side.</p>
      )}
    </CommandDialog>
  );
}

export function CombatButton() {
  const store = useTable();
  const start = () => openDialog((close) => <StartCombat onClose={close} />);
  const end = async () => {
    const question = { title: "End the combat?", body: "Nobody wins, and wounds remain.", action: "End combat" };
    if (await confirmDialog(question)) store.send({ type: "combat.end" });
  };
  const fighters = Object.values(store.tokens).filter(({ prop }) => !prop);
  const label = store.combat ? "End combat" : "Start combat";
  return (
    <Button
      icon={store.combat ? Flag : Swords}
      aria-label={label}
      disabled={!store.combat && (fighters.length < 2 || !store.view.scene?.shown)}
      onClick={store.combat ? end : start}
    >
      <span class="roomy">{label}</span>
    </Button>
  );
}
