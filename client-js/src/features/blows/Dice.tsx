import { type TimedRoll, TUMBLE_MS } from "./beat.ts";
import type { Die } from "./rolls.ts";
import "./Dice.css";

/** The outline and the edges of each die as it is seen from above, by its number of sides. */
const SQUARE = ["M9 4h30q5 0 5 5v30q0 5-5 5H9q-5 0-5-5V9q0-5 5-5z", ""];
const SHAPES: Record<number, string[]> = {
  4: ["M24 0l25 42H-1z", ""],
  8: ["M24 0l23 24-23 24L1 24z", "M1 24l9 10h28l9-10"],
  10: ["M24 1l22 17v12L24 47 2 30V18z", "M24 1L8 30l16 10 16-10zM2 30h6m32 0h6M24 40v7"],
  12: ["M24 1l14 5 9 12v13l-9 12-14 4-14-4-9-12V18l9-12z", "M24 7l17 12-7 20H14L7 19zm0-6v6"],
  20: ["M24 0l21 12v24L24 48 3 36V12z", "M24 5l19 31H5zM3 12l21-7 21 7M5 36l19 12 19-12"],
  100: ["M17 2h14l11 8 5 14-5 14-11 8H17L6 38 1 24l5-14z", "M17 2l7 5 7-5M17 46l7-5 7 5"],
};
const GLIMPSES = [1, 2, 3];

function Tumbler({ die: { sides, face, grade }, place }: { die: Die; place: number }) {
  const [outline, edges] = SHAPES[sides] ?? SQUARE;
  const body = (
    <svg viewBox="0 0 48 48" aria-hidden="true">
      <path d={outline} />
      <path d={edges} />
    </svg>
  );
  return (
    <span class={`tumbler tumbler-d${sides} graded-${grade}`} style={{ "--spin": place % 2 ? -1 : 1 }}>
      {body}
      {grade && <span class="tumbler-verdict">{body}</span>}
      {GLIMPSES.map((turn) => (
        <i
          key={turn}
          data-text={((face + turn * (1 + Math.floor(sides / 3)) + place) % sides) + 1}
          style={{ "--turn": turn }}
        />
      ))}
      <b>{face}</b>
    </span>
  );
}

/** The dice tumble to their faces beside what they need, and are then judged. An ancestor sets `--ms`. */
export function Dice({ roll, whose }: { roll: TimedRoll; whose?: string }) {
  const { name, dice, needs, result, grade, fresh, thrown } = roll;
  return (
    <div
      class={`dice graded-${grade} ${fresh ? "fresh" : ""} ${dice.length > 3 ? "handful" : ""}`}
      style={fresh ? { "--thrown": thrown, "--settled": thrown + TUMBLE_MS } : undefined}
    >
      <span class="dice-faces">
        {dice.map((die, place) => (
          <Tumbler key={place} die={die} place={place} />
        ))}
      </span>
      <span class="dice-words">
        <span class="dice-name">
          {whose && <span class="truncate">{whose}: </span>}
          {name} <b>{result}</b>
        </span>
        {needs && (
          <span class="dice-needs">
            needs <b>{needs}</b>
          </span>
        )}
      </span>
    </div>
  );
}
