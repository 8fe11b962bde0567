import type { CombatView, PlaceView } from "../wire.ts";

export const stillFights = ({ state }: PlaceView) => state !== "out" && state !== "yielded";

/** The tokens that are neither out nor have yielded. Undefined with no combat. */
export const stillFighting = (combat: CombatView | null) => combat?.order.filter(stillFights).map(({ token }) => token);

/** "Turn 2, phase 5" as its largest unit, and then the rest. */
export function clockOf({ clock }: CombatView): [major: string, minor: string] {
  const [major = "", ...minor] = clock.split(/, | · /);
  return [major, minor.join(" · ")];
}
