import { EyeOff } from "lucide-preact";
import { useEffect, useRef } from "preact/hooks";
import { describeToken } from "../../board/describeToken.ts";
import { useTable } from "../../store/table.ts";
import { inWords } from "../../ui/format.ts";
import { Icon } from "../../ui/Icon.tsx";
import type { PlaceView, UnseenPlaceView } from "../../wire.ts";
import { Avatar, HealthBar } from "../tokens/Avatar.tsx";
import { chooseToken } from "../tokens/selection.ts";
import "./TurnOrder.css";

const ICONS: Partial<Record<PlaceView["state"], string>> = {
  acting: "turn",
  done: "check",
  delayed: "delay",
  yielded: "yield",
  idle: "pass",
};

function Place({ place: { token: id, state, initiative } }: { place: PlaceView }) {
  const store = useTable();
  const token = store.tokens[id];
  if (!token) return null;
  const icon = ICONS[state];
  const standing = state === "idle" ? "No action this phase" : inWords(state);
  const description = `${describeToken(token, store.view.scene?.grid)}. ${standing}${initiative === null ? "" : `, initiative ${initiative}`}`;
  return (
    <li aria-current={state === "acting"}>
      <button
        type="button"
        class={`place place-${state} ${token.hidden ? "unseen" : ""}`}
        title={description}
        aria-label={description}
        disabled={!store.plays}
        onClick={(event) => chooseToken(store, id, event.shiftKey ? "add" : "select")}
      >
        <Avatar token={token} size={30} />
        <span class="place-text">
          <span class="place-name truncate">{token.name}</span>
          <span class="place-marks">
            <HealthBar token={token} />
            {token.hidden && <Icon icon={EyeOff} size={12} />}
            {icon && <Icon icon={icon} size={11} />}
            {initiative !== null && <small data-text={initiative} />}
          </span>
        </span>
      </button>
    </li>
  );
}

/** Someone whose turn the GM shows, but who is not on this viewer's board. */
function UnseenPlace({ place: { name, acting } }: { place: UnseenPlaceView }) {
  const description = `${name}, unseen${acting ? ". Acting" : ""}`;
  return (
    <li aria-current={acting}>
      <div
        class={`place unseen ${acting ? "place-acting" : ""}`}
        role="img"
        title={description}
        aria-label={description}
      >
        <Avatar token={{ name, side: "", portrait: null }} size={30} />
        <span class="place-text">
          <span class="place-name truncate">{name}</span>
          <span class="place-marks">
            <small data-text="Unseen" />
            {acting && <Icon icon="turn" size={11} />}
          </span>
        </span>
      </div>
    </li>
  );
}

/** The clock and the order, as one strip. Nothing outside a combat. */
export function TurnOrder() {
  const { combat } = useTable();
  const list = useRef<HTMLOListElement>(null);
  useEffect(() => {
    const acting = list.current?.querySelector<HTMLElement>('[aria-current="true"]');
    if (acting)
      list.current?.scrollTo({ left: acting.offsetLeft - (list.current.clientWidth - acting.offsetWidth) / 2 });
  }, [combat?.current, combat?.unseen]);
  if (!combat) return null;
  const [major, ...minor] = combat.clock.split(/, | · /);
  const unseenAfter = (count: number) =>
    combat.unseen.flatMap((place, index) => (place.after === count ? <UnseenPlace key={index} place={place} /> : []));
  return (
    <section class="turn-order panel" aria-label="Turn order">
      <p class="turn-clock">
        <b>{major}</b> <span>{minor.join(" · ")}</span>
      </p>
      <ol ref={list}>
        {combat.order.flatMap((place, index) => [...unseenAfter(index), <Place key={place.token} place={place} />])}
        {unseenAfter(combat.order.length)}
      </ol>
    </section>
  );
}
