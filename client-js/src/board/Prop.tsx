import { Icon } from "../ui/Icon.tsx";
import type { TokenView } from "../wire.ts";
import "./Prop.css";

const CRACKS = "M-8-39l7 17-10 11 7 9M39 9l-15-2-7 10-9 2M-39 18l13-4 6 8";

/** An object, as a plain slab with its picture. It cracks as it is damaged. */
export function PropBody({ token: { prop, portrait, health, out } }: { token: TokenView }) {
  return (
    <>
      <rect class={`prop-body prop-${prop?.movement}`} x={-39} y={-39} width={78} height={78} rx={6} />
      <g class="prop-face">{!portrait && <Icon icon={prop?.icon ?? "crate"} size={50} at={[0, -2]} />}</g>
      {(out || health < 0.5) && <path class="prop-cracks" d={CRACKS} />}
    </>
  );
}
