import { counted, inWords } from "../ui/format.ts";
import type { Condition, Grid, TokenView } from "../wire.ts";

const POSTURE_ICONS = { kneeling: "kneel", prone: "prone" };

/** Rule sets give one icon to several conditions, which these tell apart. They also say why someone is out. */
const ICONS_BY_LABEL = new Map(
  Object.entries({
    Dead: "dead",
    Unconscious: "out",
    "Knocked out": "knocked-out-stars",
    Beaten: "harm",
    Incapacitated: "arm-sling",
    Catatonic: "coma",
    Insane: "brain-freeze",
    Hysterical: "screaming",
    Frozen: "terror",
    "Keeping a submission hold": "handcuffed",
    Out: "cross",
    Broken: "broken",
    "Picked up": "pickup",
  }),
);

export const iconForOut = (why: string) => ICONS_BY_LABEL.get(why) ?? "out";
const iconForBadge = ({ label, icon }: Badge) => ICONS_BY_LABEL.get(label) ?? icon;

export function initials(name: string): string {
  const [first = name, ...rest] = name.match(/[\p{L}\p{N}]+/gu) ?? [];
  const [initial = "", second = ""] = first;
  const ending = rest.at(-1) ?? "";
  const [last] = /^\d{2}$/.test(ending) ? [ending] : ending;
  return initial.toUpperCase() + (last?.toUpperCase() ?? second);
}

/** "Bruised", or why they are out. */
export const healthInWords = ({ out, health_word }: TokenView) => out ?? health_word;

export function healthColour(health: number): string {
  return `var(--${health > 0.6 ? "good" : health > 0.3 ? "warn" : "bad"})`;
}

export type Badge = Omit<Condition, "id">;

/** "Blessed (3 rounds left)" */
function badgeInWords({ label, rounds, secret }: Badge): string {
  const notes = [secret && "secret", rounds && `${counted(rounds, "round")} left`].filter(Boolean);
  return notes.length ? `${label} (${notes.join(", ")})` : label;
}

/** All that is shown as a badge: being hidden, posture and conditions. */
export function badgesOf({ hidden, posture, conditions, out }: TokenView): Badge[] {
  const badges = [
    ...(hidden ? [{ label: "Hidden", icon: "hidden" }] : []),
    ...(posture === "standing" ? [] : [{ label: inWords(posture), icon: POSTURE_ICONS[posture] }]),
    ...conditions.filter(({ label, rounds }) => label !== out || rounds),
  ];
  return [...new Map(badges.map((badge) => [badge.label, { ...badge, icon: iconForBadge(badge) }])).values()];
}

export function describeToken(token: TokenView, grid: Grid | undefined): string {
  const height = token.elevation ? [`at ${token.elevation} ${grid?.units}`] : [];
  return [
    token.name,
    token.prop ? "object" : token.side,
    healthInWords(token),
    ...badgesOf(token).map(badgeInWords),
    ...height,
  ].join(", ");
}
