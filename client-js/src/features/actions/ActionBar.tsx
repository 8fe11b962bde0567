import { ArrowLeftRight, Crosshair, Swords } from "lucide-preact";
import { useState } from "preact/hooks";
import { useTable } from "../../store/table.ts";
import { Button, IconButton } from "../../ui/Button.tsx";
import { Icon } from "../../ui/Icon.tsx";
import { TokenRulings } from "../rulings/TokenRulings.tsx";
import { Avatar, Marks } from "../tokens/Avatar.tsx";
import { inCombat } from "../tokens/selection.ts";
import { TokenMenu } from "../tokens/TokenMenu.tsx";
import { Actions } from "./Actions.tsx";
import "./ActionBar.css";

function Target({ actor }: { actor: string }) {
  const store = useTable();
  const id = store.target.value ?? "";
  const target = store.tokens[id];
  const others = store.combat?.order.map(({ token }) => token).filter((token) => token !== actor) ?? [];
  const aim = (event: Event) => {
    store.target.value = (event.currentTarget as HTMLSelectElement).value || null;
  };
  return (
    <div class="action-target">
      <Icon icon={Crosshair} />
      <select aria-label="Target" value={id} onChange={aim}>
        <option value="">No target</option>
        {others.map((other) => (
          <option key={other} value={other}>
            {store.nameOf(other)} · {store.tokens[other]?.out ?? store.tokens[other]?.health_word}
          </option>
        ))}
      </select>
      {target?.yours && (
        <IconButton small icon={ArrowLeftRight} label={`Select ${target.name}`} onClick={() => store.select([id])} />
      )}
    </div>
  );
}

/** The selected tokens, and what they can do. */
export function ActionBar() {
  const store = useTable();
  const [planning, setPlanning] = useState(false);
  const ids = store.selection;
  const [id = ""] = ids;
  const token = store.tokens[id];
  if (!token) return null;
  const single = ids.length === 1;
  const fighting = single && inCombat(store, id);
  const acting = fighting && store.combat?.current === id;
  const showing = acting || (fighting && planning);
  return (
    <section
      class={`action-bar panel ${showing ? "showing" : ""} ${acting && store.view.waiting?.yours ? "yours" : ""}`}
      aria-label="Action bar"
    >
      <header>
        <div class="action-actor">
          {ids
            .slice(0, 4)
            .map((each) => store.tokens[each] && <Avatar key={each} token={store.tokens[each]} size={34} />)}
          <div class="grow">
            <h2 class="truncate">{single ? token.name : `${ids.length} tokens`}</h2>
            {single && (
              <p class="action-status">
                <span class="truncate">
                  {[token.out ?? token.health_word, token.health < 1 && token.sheet?.health]
                    .filter(Boolean)
                    .join(" · ")}
                </span>
                <Marks token={token} />
              </p>
            )}
          </div>
          {single && store.combat && !fighting && !token.out && (
            <Button small icon={Swords} onClick={() => store.send({ type: "combat.join", token: id })}>
              Join
            </Button>
          )}
          {fighting && !acting && (
            <Button small aria-pressed={planning} onClick={() => setPlanning(!planning)}>
              {store.isGm ? "Out of turn" : "Plan ahead"}
            </Button>
          )}
          {store.isGm && <TokenRulings tokens={ids} />}
          <TokenMenu ids={ids} />
        </div>
        {showing && <Target actor={id} />}
      </header>
      {showing && <Actions token={id} />}
    </section>
  );
}
