import type { PropView } from "../../wire.ts";

const MOVEMENT = { blocks: "Blocks", slows: "Slows", free: "" };

/** What anyone can tell of an object by looking. */
export function objectWords({ cover, movement, weapon }: PropView): string {
  return [cover ? `Cover ${cover}` : "No cover", MOVEMENT[movement], weapon && "Weapon"].filter(Boolean).join(" · ");
}
