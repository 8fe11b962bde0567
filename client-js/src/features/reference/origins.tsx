import { inWords } from "../../ui/format.ts";
import type { Article } from "../../wire.ts";

type Origin = Article["origin"];

export const ORIGINS: Record<Origin, string> = {
  printed: "As printed in the source text",
  reconstructed: "An inferred reading of the source text",
  base: "From the base game",
  house: "A house rule",
};

export function OriginMark({ origin }: { origin: Origin }) {
  return (
    <span class={`source source-${origin}`} title={ORIGINS[origin]}>
      {inWords(origin)}
    </span>
  );
}

export function OriginLegend() {
  return (
    <dl class="reference-legend" aria-label="Where a rule comes from">
      {Object.entries(ORIGINS).map(([origin, meaning]) => (
        <div key={origin}>
          <dt>
            <OriginMark origin={origin as Origin} />
          </dt>
          <dd>{meaning}</dd>
        </div>
      ))}
    </dl>
  );
}
