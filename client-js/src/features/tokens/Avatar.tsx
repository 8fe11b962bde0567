import { healthColour, iconForOut, initials } from "../../board/describeToken.ts";
import { sideLook } from "../../board/sides.ts";
import { useTable } from "../../store/table.ts";
import { counted } from "../../ui/format.ts";
import { Icon } from "../../ui/Icon.tsx";
import { pictureAddress } from "../../ui/pictures.ts";
import type { TokenView } from "../../wire.ts";
import { propWords } from "../gear/propWords.ts";
import { effectsOn, endEffect, otherMarks } from "./effects.ts";
import "./Avatar.css";

/** Chosen in place of an icon. */
export const INITIALS = "initials";

interface Props {
  /** A token, or a fighter of the roster. */
  token: Pick<TokenView, "name" | "side" | "portrait"> & {
    icon?: string | null;
    out?: string | null;
    prop?: { icon: string } | null;
  };
  size?: number;
  /** The address of a picture to show in place of the portrait. */
  preview?: string;
}

export function Avatar({ token, size = 32, preview }: Props) {
  const { tokens } = useTable();
  const { colour, round } = sideLook(tokens, token.side);
  const coloured = !token.out && !token.prop && Object.values(tokens).some(({ side }) => side === token.side);
  const picture = preview ?? (token.portrait && pictureAddress(token.portrait));
  const face = picture ? (
    <img src={picture} alt="" draggable={false} />
  ) : token.prop ? (
    <Icon icon={token.prop.icon} size={size * 0.55} />
  ) : token.icon && token.icon !== INITIALS ? (
    <Icon icon={token.icon} size={size * 0.72} />
  ) : (
    <span data-text={initials(token.name) || "?"} />
  );
  return (
    <span
      class={`avatar ${round && !token.prop ? "round" : ""} ${token.out ? "fallen" : ""}`}
      style={{ "--side": coloured ? colour : "var(--faint)", "--size": `${size}px` }}
      aria-hidden="true"
    >
      {face}
      {token.out && (
        <span class="avatar-why">
          <Icon icon={iconForOut(token.out)} size={size * 0.36} />
        </span>
      )}
    </span>
  );
}

export function HealthBar({ token: { health } }: { token: TokenView }) {
  return <span class="health-bar" style={{ "--health": `${health * 100}%`, color: healthColour(health) }} />;
}

/** The GM can end an effect from its badge. */
export function Marks({ token }: { token: TokenView }) {
  const store = useTable();
  const id = store.isGm && Object.keys(store.tokens).find((each) => store.tokens[each] === token);
  return (
    <>
      {token.prop && <span class="badge">{propWords(token.prop)}</span>}
      {otherMarks(token).map(({ label, icon, detail }) => (
        <span key={label} class="badge" title={detail}>
          <Icon icon={icon} size={12} />
          {label}
        </span>
      ))}
      {effectsOn(token).map((effect) => {
        const { label, icon, detail, rounds, secret } = effect;
        const words = rounds ? `${label} · ${rounds}` : label;
        const about = [detail, rounds && `${counted(rounds, "round")} left`].filter(Boolean).join(". ");
        return (
          <span key={effect.id} class={`badge ${secret ? "secret" : "accent"}`} title={about}>
            <Icon icon={icon} size={12} />
            {words}
            {id && (
              <button
                type="button"
                class="mark-end"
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
