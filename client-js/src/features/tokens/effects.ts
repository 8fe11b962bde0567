import { badgesOf } from "../../board/describeToken.ts";
import type { TableStore } from "../../store/table.ts";
import type { Condition, TokenView } from "../../wire.ts";

export const effectsOn = ({ conditions }: TokenView): Condition[] =>
  conditions.filter(({ id }) => id.startsWith("effect:"));

/** Being hidden, posture, and the conditions of the rules themselves. */
export function otherBadges(token: TokenView) {
  const effects = effectsOn(token);
  return badgesOf({ ...token, conditions: token.conditions.filter((each) => !effects.includes(each)) });
}

export function endEffect(store: TableStore, token: string, { label }: Condition): void {
  store.send({ type: "ruling.edit", edit: "end-effect", tokens: [token], options: { name: label } });
}
