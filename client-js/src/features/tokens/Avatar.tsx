import { healthColour, initials, marksOf } from "../../board/describeToken.ts";
import { sideLook } from "../../board/sides.ts";
import { useTable } from "../../store/table.ts";
import { Icon } from "../../ui/Icon.tsx";
import { pictureAddress } from "../../ui/pictures.ts";
import type { TokenView } from "../../wire.ts";
import "./Avatar.css";

interface Props {
  /** A token, or a fighter of the roster. */
  token: Pick<TokenView, "name" | "side" | "portrait"> & { out?: string | null };
  size?: number;
  /** The address of a picture to show in place of the portrait. */
  preview?: string;
}

export function Avatar({ token, size = 32, preview }: Props) {
  const { tokens } = useTable();
  const { colour, round } = sideLook(tokens, token.side);
  const coloured = !token.out && Object.values(tokens).some(({ side }) => side === token.side);
  const picture = preview ?? (token.portrait && pictureAddress(token.portrait));
  const face = picture ? (
    <img src={picture} alt="" draggable={false} />
  ) : (
    <span data-text={initials(token.name) || "?"} />
  );
  return (
    <span
      class={`avatar ${round ? "round" : ""}`}
      style={{ "--side": coloured ? colour : "var(--faint)", "--size": `${size}px` }}
      aria-hidden="true"
    >
      {token.out ? <Icon icon="out" size={size / 2} /> : face}
    </span>
  );
}

export function HealthBar({ token: { health } }: { token: TokenView }) {
  return <span class="health-bar" style={{ "--health": `${health * 100}%`, color: healthColour(health) }} />;
}

export function Marks({ token }: { token: TokenView }) {
  return (
    <>
      {marksOf(token).map(({ label, icon, detail }) => (
        <span key={label} class="badge" title={detail}>
          <Icon icon={icon} size={12} />
          {label}
        </span>
      ))}
    </>
  );
}
