import type { View } from "../../wire.ts";

/**
 * How to address each other seat so that a whisper reaches it alone. A name goes in brackets if it begins like another,
 * and is left out if nothing tells it apart: only an older table has namesakes, or a player who is called GM.
 */
export function addressees(seats: View["seats"], own: string | null): string[] {
  const names = Object.values(seats).map(({ name }) => name.toLowerCase());
  return Object.entries(seats).flatMap(([id, { name, role }]) => {
    const lower = name.toLowerCase();
    const unclear = lower === "gm" ? role !== "gm" : names.indexOf(lower) !== names.lastIndexOf(lower);
    if (id === own || unclear) return [];
    const alike = [...names, "gm"].some((other) => other.startsWith(`${lower} `) || lower.startsWith(`${other} `));
    return alike ? `[${name}]` : name;
  });
}
