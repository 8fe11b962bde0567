import type { Pinged } from "../wire.ts";
import { fromWire } from "./geometry.ts";
import { Tag } from "./Tag.tsx";
import "./Pings.css";

/** Rings at the places where people point, each with the name of its seat. */
export function Pings({ pings }: { pings: (Pinged & { name: string })[] }) {
  return (
    <g aria-live="polite">
      {pings.map(({ seat, at, name }) => (
        <g key={`${seat} ${at}`} class="board-ping" transform={`translate(${fromWire(at)})`}>
          <g class="rings">
            <circle r={30} />
            <circle r={30} />
            <circle class="spot" r={7} />
          </g>
          <Tag at={[0, 0]} lift={38} text={`${name} points here`} />
        </g>
      ))}
    </g>
  );
}
