import { Icon } from "../ui/Icon.tsx";
import { lazy } from "../ui/lazy.tsx";
import type { TokenView } from "../wire.ts";
import type { ObjectArtProps } from "./ObjectArt.tsx";
import "./ObjectBody.css";

const ObjectArt = lazy<ObjectArtProps>(async () => (await import("./ObjectArt.tsx")).ObjectArt);
const CRACKS = "M-6-24l5 12-8 8 6 7M26 5l-11-1-5 8-7 1M-26 12l10-3 5 6";

/** An object, drawn from above or else as a slab with its icon or portrait. It cracks as it is damaged. */
export function ObjectBody({
  token: { prop, portrait, health, out },
  upright,
}: {
  token: TokenView;
  upright: boolean;
}) {
  const icon = prop?.icon ?? "crate";
  const slab = (
    <g class="object-art">
      <rect class="object-body" x={-35} y={-35} width={70} height={70} rx={8} />
      {!portrait && <Icon icon={icon} size={54} at={[0, 0]} />}
    </g>
  );
  return (
    <>
      <rect class="object-cells" x={-39} y={-39} width={78} height={78} rx={6} />
      {portrait ? slab : <ObjectArt icon={icon} upright={upright} otherwise={slab} />}
      {(out || health < 0.5) && <path class="object-cracks" d={CRACKS} />}
    </>
  );
}
