import { EyeOff } from "lucide-preact";
import { describeToken } from "../../board/describeToken.ts";
import { tokensAsShown } from "../../store/playback.ts";
import { useTable } from "../../store/table.ts";
import { inWords } from "../../ui/format.ts";
import { Icon } from "../../ui/Icon.tsx";
import type { Condition, PlaceView, UnseenPlaceView } from "../../wire.ts";
import { Avatar, HealthBar } from "../tokens/Avatar.tsx";
import { effectsOn } from "../tokens/effects.ts";
import { chooseToken } from "../tokens/selection.ts";

const MOST_EFFECTS = 3;
const ICONS: Partial<Record<PlaceView["state"], string>> = {
  acting: "turn",
  done: "check",
  delayed: "delay",
  yielded: "yield",
  idle: "pass",
};

/** The number is all that tells "Feral dog 2" from the others, so it stays when the name is cut or left out. */
function PlaceName({ name, pictured }: { name: string; pictured?: boolean }) {
  const [, stem = name, number] = /^(.+)( \d{1,3})$/.exec(name) ?? [];
  return (
    <>
      <span class="place-name">
        <span class="truncate">{stem}</span>
        {number}
      </span>
      {number && pictured && <span class="place-number" data-text={number.trim()} />}
    </>
  );
}

/** Each with the rounds that it has left. */
export function Effects({ effects }: { effects: Condition[] }) {
  if (!effects.length) return null;
  const shown = effects.length > MOST_EFFECTS ? effects.slice(0, MOST_EFFECTS - 1) : effects;
  return (
    <span class="place-effects">
      {shown.map(({ id, icon, rounds, secret }) => (
        <span key={id} class={secret ? "secret" : ""} data-text={rounds ?? undefined}>
          <Icon icon={icon} size={10} />
        </span>
      ))}
      {shown.length < effects.length && <span data-text={`+${effects.length - shown.length}`} />}
    </span>
  );
}

export function Place({
  place: { token: id, state: decided, initiative, fled },
  member,
}: {
  place: PlaceView;
  member?: boolean;
}) {
  const store = useTable();
  const token = tokensAsShown(store)[id];
  if (!token) return null;
  const state = decided === "out" && !token.out ? "waiting" : decided;
  const ran = fled && state === "yielded";
  const icon = ran ? "flee" : ICONS[state];
  const standing = state === "idle" ? "No action this phase" : ran ? "Fled" : inWords(state);
  const description = `${describeToken(token, store.view.scene?.grid)}. ${standing}${initiative === null ? "" : `, initiative ${initiative}`}`;
  return (
    <li class={member ? "band-member" : ""} aria-current={state === "acting"}>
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
          <PlaceName name={token.name} pictured={Boolean(token.icon || token.portrait)} />
          <span class="place-marks">
            <HealthBar token={token} />
            {token.hidden && <Icon icon={EyeOff} size={12} />}
            {icon && <Icon icon={icon} size={11} />}
            {(ran || initiative !== null) && <small data-text={ran ? "Fled" : initiative} />}
          </span>
        </span>
        <Effects effects={effectsOn(token)} />
      </button>
    </li>
  );
}

/** Someone whose turn the GM shows, but who is not on this viewer's board. */
export function UnseenPlace({ place: { name, acting } }: { place: UnseenPlaceView }) {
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
          <PlaceName name={name} />
          <span class="place-marks">
            <small data-text="Unseen" />
            {acting && <Icon icon="turn" size={11} />}
          </span>
        </span>
      </div>
    </li>
  );
}
