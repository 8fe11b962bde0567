import { Crosshair, Swords } from "lucide-preact";
import { useState } from "preact/hooks";
import { useTable } from "../../store/table.ts";
import { Button } from "../../ui/Button.tsx";
import { counted } from "../../ui/format.ts";
import { TokenRulings } from "../rulings/TokenRulings.tsx";
import { Avatar } from "../tokens/Avatar.tsx";
import { Status } from "../tokens/Status.tsx";
import { inCombat, join, objectsOn, outsideCombat } from "../tokens/selection.ts";
import { TokenMenu } from "../tokens/TokenMenu.tsx";
import { Actions, PeacefulActions } from "./Actions.tsx";
import { Target } from "./Target.tsx";
import "./ActionBar.css";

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
  const showing = acting || (fighting && planning && (store.isGm || !token.out));
  const peaceful = single && !store.combat && store.view.scene?.shown && !token.prop && !token.out;
  const attacks = acting && store.combat?.attacks;
  const latecomers = outsideCombat(store, ids).filter((each) => !store.tokens[each]?.out);
  const others = store.combat?.order.map((place) => place.token).filter((other) => other !== id) ?? [];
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
              <Status token={token}>
                {attacks && <span class="badge accent">{counted(attacks.left, "attack")} left</span>}
              </Status>
            )}
          </div>
          {latecomers.length > 0 && (
            <Button small icon={Swords} onClick={() => join(store, latecomers)}>
              Join
            </Button>
          )}
          {fighting && !acting && (store.isGm || !token.out) && (
            <Button small aria-pressed={planning} onClick={() => setPlanning(!planning)}>
              {store.isGm ? "Out of turn" : "Plan ahead"}
            </Button>
          )}
          {store.isGm && <TokenRulings tokens={ids} />}
          <TokenMenu ids={ids} />
        </div>
        {showing && (
          <Target label="Target" none="No target" icon={Crosshair} fighters={others} objects={objectsOn(store)} />
        )}
      </header>
      {showing && <Actions token={id} />}
      {peaceful && <PeacefulActions key={id} token={id} />}
    </section>
  );
}
