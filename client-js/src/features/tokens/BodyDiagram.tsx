import type { Wound } from "../../wire.ts";
import "./BodyDiagram.css";

type Part = Wound["parts"][number];

const ARM = "M33 43q-9 1-11 11l-5 30-7 31q-1 8 4 9t7-7l9-31 4-18z";
const LEG = "M39 120h19.500l-2 44-2 42q1 9-7 9h-8q-4-2 3-10l-3-41z";
const MIRROR = "matrix(-1 0 0 1 120 0)";

/** The figure faces us, so its right is on our left. */
const PARTS: [part: Part, outline: string, label: [number, number], transform?: string][] = [
  ["head", "M60 3c9 0 14 7 14 16s-6 18-14 18-14-9-14-18S51 3 60 3z", [60, 24]],
  ["chest", "M37 43q23-6 46 0l-1 26-3 14H41l-3-14z", [60, 66]],
  ["abdomen", "M41 86h38l2 31H39z", [60, 105]],
  ["right-arm", ARM, [25, 80]],
  ["left-arm", ARM, [95, 80], MIRROR],
  ["right-leg", LEG, [48, 158]],
  ["left-leg", LEG, [72, 158], MIRROR],
];

export function BodyDiagram({ wounds }: { wounds: Wound[] }) {
  return (
    <svg class="body" viewBox="0 0 120 220" role="img" aria-label="Wounds on the body">
      {PARTS.map(([part, outline, [x, y], transform]) => {
        const worst = Math.max(
          0,
          ...wounds.filter(({ parts }) => parts.includes(part)).map(({ severity }) => severity),
        );
        return (
          <g key={part} class={`severity-${worst}`}>
            <path d={outline} transform={transform} />
            {worst > 0 && (
              <text x={x} y={y}>
                {worst}
              </text>
            )}
          </g>
        );
      })}
      <text class="body-hand" x={12} y={140}>
        R
      </text>
      <text class="body-hand" x={108} y={140}>
        L
      </text>
    </svg>
  );
}
