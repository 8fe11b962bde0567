import { healthColour, iconForOut, initials } from "../../board/describeToken.ts";
import { sideLook } from "../../board/sides.ts";
import { useTable } from "../../store/table.ts";
import { Icon } from "../../ui/Icon.tsx";
import { pictureAddress } from "../../ui/pictures.ts";
import type { TokenView } from "../../wire.ts";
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
