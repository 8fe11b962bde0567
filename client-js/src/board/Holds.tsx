import { Icon } from "../ui/Icon.tsx";
import type { View } from "../wire.ts";
import type { Spots } from "./tokenLayout.ts";
import "./Holds.css";

export function Holds({ tokens, spots }: { tokens: View["tokens"]; spots: Spots }) {
  const holds = Object.entries(tokens).flatMap(([id, { holds }]) => holds.map((hold) => ({ id, ...hold })));
  return (
    <g>
      {holds.map(({ id, on, label, firm }) => {
        const [from, to] = [spots.get(id)?.at, spots.get(on)?.at];
        if (!from || !to) return null;
        const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
        const reach = Math.max(0, Math.hypot(dx, dy) / 2 - 29);
        const description = `${tokens[id]?.name} holds ${tokens[on]?.name}: ${label}`;
        return (
          <g
            key={`${id} ${on} ${label}`}
            class={`board-hold ${firm ? "firm" : ""}`}
            transform={`translate(${from[0] + dx / 2} ${from[1] + dy / 2 - 6})`}
          >
            <title>{description}</title>
            <path
              d={`M${-reach} 0H${reach}m-7-7l7 7-7 7`}
              transform={`rotate(${(Math.atan2(dy, dx) * 180) / Math.PI})`}
            />
            <circle r={11} />
            <Icon icon="hold" size={13} at={[0, 0]} />
          </g>
        );
      })}
    </g>
  );
}
