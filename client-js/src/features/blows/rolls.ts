import type { CardView, StepView, TrialView, View } from "../../wire.ts";

export interface Die {
  sides: number;
  face: number;
  /** Null for dice that neither succeed nor fail, such as those of damage. */
  grade: TrialView["grade"] | null;
}

/** The dice of one step, or of several like steps, such as the rounds of a burst. */
export interface Roll {
  by: string | null;
  name: string;
  dice: Die[];
  /** "8 or less". Empty if there is no such number, or if the viewer may not know it. */
  needs: string;
  /** Of each die's success. */
  chance: number | null;
  result: string;
  grade: Die["grade"];
  /** It follows the blow. */
  late: boolean;
  /** The viewer has not seen it before, so it tumbles. */
  fresh: boolean;
}

const MOST_DICE = 10;

/** A chart may grade a defence in the words of an attack, and "Dodge Hit" reads as its opposite. */
const DEFENDED: Record<string, string> = { Hit: "Success", Miss: "Failure" };

const succeeded = (grade: Die["grade"]) => grade === "success" || grade === "critical";

function needsOf({ least, most }: TrialView, inFull: string | null): string {
  if (least !== null && most !== null) return least === most ? `${least}` : `${least} to ${most}`;
  if (least !== null) return `${least} or more`;
  if (most !== null) return `${most} or less`;
  // It cannot fail, or cannot succeed. The working follows in brackets.
  return inFull?.split(" (")[0] ?? "";
}

function diceOf({ dice, faces, trial }: StepView): Die[] {
  const sides = Number(/D(\d+)/i.exec(dice ?? "")?.[1] ?? 6);
  // The top face of a D20 is an occasion at any table, whatever the rules make of it.
  const natural = sides === 20 && faces[0] === 20 && trial?.grade === "success";
  return faces.map((face) => ({ sides, face, grade: natural ? "critical" : (trial?.grade ?? null) }));
}

/** A total, or a roll that modifiers bear on. A bare look-up, such as of a location, shows in its result. */
const isAmount = ({ result, mods, partial }: StepView) => !result || mods.length > 0 || partial;

/** The rolls that the viewer may see of a card, of which they have already seen the first `seen` steps. */
export function rollsOf({ steps, rows, actor, target }: CardView, seen: number, tokens: View["tokens"]): Roll[] {
  const rolls = new Map<string, Roll>();
  // What the target rolls, such as how long a wound lasts, would pass for the attacker's die.
  const [ours, theirs] = [tokens[actor ?? ""]?.name, tokens[target ?? ""]?.name];
  const ofTarget = ({ label }: StepView) => theirs !== ours && label.startsWith(`${theirs}: `);
  for (const [index, step] of steps.entries()) {
    const { trial, label, faces, row } = step;
    if (!faces.length || (row && rows.length > 1) || !(trial || (isAmount(step) && !ofTarget(step)))) continue;
    const [same, fresh] = [rolls.get(label), index >= seen];
    if (same && trial) {
      same.dice = [...same.dice, ...diceOf(step)];
      const hits = same.dice.filter(({ grade }) => succeeded(grade)).length / faces.length;
      same.result = `${hits} of ${same.dice.length / faces.length}`;
      same.grade = hits ? "success" : "failure";
      same.fresh ||= fresh;
    } else if (same && !step.result && step.total !== null && /^\d+$/.test(same.result)) {
      // The damage of a second bullet.
      same.dice = [...same.dice, ...diceOf(step)];
      same.result = String(Number(same.result) + step.total);
    } else if (!same) {
      rolls.set(label, {
        by: trial ? trial.by : actor,
        name: label.split(": ").at(-1) ?? "",
        dice: diceOf(step),
        needs: trial ? needsOf(trial, step.needs) : "",
        chance: trial?.chance ?? null,
        result: (trial && trial.by !== actor && DEFENDED[step.result]) || step.result || String(step.total ?? ""),
        grade: trial?.grade ?? null,
        late: trial ? trial.late : rolls.size > 0,
        fresh,
      });
    }
  }
  return [...rolls.values()].map((roll) => ({ ...roll, dice: roll.dice.slice(0, MOST_DICE) }));
}
