import type { ComponentChildren } from "preact";
import { healthInWords } from "../../board/describeToken.ts";
import { useTable } from "../../store/table.ts";
import { counted } from "../../ui/format.ts";
import { Icon } from "../../ui/Icon.tsx";
import type { TokenView } from "../../wire.ts";
import { objectWords } from "../gear/objectWords.ts";
import { effectsOn, endEffect, otherBadges } from "./effects.ts";
import "./Status.css";

/** The GM can end an effect from its badge. */
function Badges({ token }: { token: TokenView }) {
  const store = useTable();
  const id = store.isGm && Object.keys(store.tokens).find((each) => store.tokens[each] === token);
  return (
    <>
      {token.prop && <span class="badge">{objectWords(token.prop)}</span>}
      {otherBadges(token).map(({ label, icon, detail }) => (
        <span key={label} class="badge" title={detail}>
          <Icon icon={icon} size={12} />
          <span class="truncate">{label}</span>
        </span>
      ))}
      {effectsOn(token).map((effect) => {
        const { label, icon, detail, rounds, secret } = effect;
        const words = rounds ? `${label} · ${rounds}` : label;
        const about = [detail, rounds && `${counted(rounds, "round")} left`].filter(Boolean).join(". ");
        return (
          <span key={effect.id} class={`badge ${secret ? "secret" : "accent"}`} title={about}>
            <Icon icon={icon} size={12} />
            <span class="truncate">{words}</span>
            {id && (
              <button
                type="button"
                class="badge-end"
                aria-label={`End ${label}`}
                onClick={() => endEffect(store, id, effect)}
              >
                <Icon icon="cross" size={12} />
              </button>
            )}
          </span>
        );
      })}
    </>
  );
}

interface Props {
  token: TokenView;
  /** Gives the figures even of a fighter who is unhurt. */
  exact?: boolean;
  children?: ComponentChildren;
}

/** How a fighter is doing, in one line. */
export function Status({ token, exact, children }: Props) {
  const words = [healthInWords(token), (exact || token.health < 1) && healthDetail(token)];
  return (
    <p class="action-status">
      <span class="truncate">{[...new Set(words)].filter(Boolean).join(" · ")}</span>
      {children}
      <Badges token={token} />
    </p>
  );
}

/** One who is beaten with no wound is not called unhurt in the same breath. */
export const healthDetail = ({ out, sheet }: Pick<TokenView, "out" | "sheet">) =>
  out && sheet?.health === "Unhurt" ? undefined : sheet?.health;
