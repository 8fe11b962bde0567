import type { Wound } from "../../wire.ts";
import "./BodyDiagram.css";

type Part = Wound["parts"][number];

type Outline = [part: Part, outline: string, label: [number, number], transform?: string];

const ARM = "M33 43q-9 1-11 11l-5 30-7 31q-1 8 4 9t7-7l9-31 4-18z";
const LEG = "M39 120h19.500l-2 44-2 42q1 9-7 9h-8q-4-2 3-10l-3-41z";
const MIRROR = "matrix(-1 0 0 1 120 0)";

/** The figure faces us, so its right is on our left. */
export const PERSON: Outline[] = [
  ["head", "M60 3c9 0 14 7 14 16s-6 18-14 18-14-9-14-18S51 3 60 3z", [60, 24]],
  ["chest", "M37 43q23-6 46 0l-1 26-3 14H41l-3-14z", [60, 66]],
  ["abdomen", "M41 86h38l2 31H39z", [60, 105]],
  ["right-arm", ARM, [25, 80]],
  ["left-arm", ARM, [95, 80], MIRROR],
  ["right-leg", LEG, [48, 158]],
  ["left-leg", LEG, [72, 158], MIRROR],
];

const FORELEG = "M34 56h14l-2 22-1 20q0 4-4 4h-9q-2-4 4-6z";
const HIND_LEG = "M79 54h17l-2 18 3 10-2 16q0 4-4 4h-8q-2-4 4-6l-1-14-6-12z";

/** It faces left, so its left legs are the nearer. The rules call its forelegs arms. */
export const ANIMAL: Outline[] = [
  ["right-arm", FORELEG, [57, 76], "translate(16 -2)"],
  ["right-leg", HIND_LEG, [106, 72], "translate(18 -2)"],
  ["left-arm", FORELEG, [41, 76]],
  ["left-leg", HIND_LEG, [87, 72]],
  ["head", "M2 25l13-8 7-5 3-10 6 10 11 14-12 14-9-7H6z", [23, 28]],
  ["chest", "M44 28h24v27l-30-1q-6-4-6-12z", [53, 45]],
  ["abdomen", "M71 28h31q9-3 12-15 5 12-4 21 5 10 3 18H80l-9 2z", [91, 44]],
];

export function BodyDiagram({ wounds, animal }: { wounds: Wound[]; animal: boolean }) {
  return (
    <svg class="body" viewBox={`0 0 120 ${animal ? 106 : 220}`} role="img" aria-label="Wounds on the body">
      {(animal ? ANIMAL : PERSON).map(([part, outline, [x, y], transform]) => {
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
      {!animal && (
        <>
          <text class="body-hand" x={12} y={140}>
            R
          </text>
          <text class="body-hand" x={108} y={140}>
            L
          </text>
        </>
      )}
    </svg>
  );
}
