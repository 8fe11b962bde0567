import { useLayoutEffect, useRef } from "preact/hooks";
import { centreOf, distance } from "../../board/geometry.ts";
import { stillFighting } from "../../store/combat.ts";
import type { TableStore } from "../../store/table.ts";
import { toggled } from "../../ui/toggled.ts";
import type { AnyDo } from "../../wire.ts";

export function inCombat(store: TableStore, id: string | undefined): boolean {
  return store.combat?.order.some(({ token }) => token === id) ?? false;
}

/** Those of the tokens that could join the combat. */
export function outsideCombat(store: TableStore, ids: string[]): string[] {
  return store.combat ? ids.filter((id) => !store.tokens[id]?.prop && !inCombat(store, id)) : [];
}

export function join(store: TableStore, ids: string[], surprised = false): void {
  for (const token of ids) store.send({ type: "combat.join", token, surprised });
}

/** Selects the tokens that were not there before, so that they can be moved or join the combat together. */
export function selectNewcomers(store: TableStore, before: TableStore["tokens"]): void {
  store.select(Object.keys(store.tokens).filter((id) => !(id in before)));
}

/** Sends a command, and selects the tokens that it brings. */
export async function bringOn(store: TableStore, command: AnyDo): Promise<boolean> {
  const before = store.tokens;
  if (!(await store.send(command))) return false;
  selectNewcomers(store, before);
  return true;
}

/** The objects that stand on the board, any of which can be a target. */
export function objectsOn({ tokens }: TableStore): string[] {
  return Object.keys(tokens).filter((id) => tokens[id]?.prop?.carried === false);
}

/** Selects every fighter on the scene or, if they already are, the objects as well. */
export function selectAll(store: TableStore): void {
  const fighters = Object.keys(store.tokens).filter((id) => !store.tokens[id]?.prop);
  const again = fighters.every((id) => store.selection.includes(id));
  store.cellPick.value = null;
  store.select(again ? [...fighters, ...objectsOn(store)] : fighters);
}

/** Selects whoever is to act if they are the viewer's, or else a player's own token. */
export function selectDefault(store: TableStore): void {
  const yours = (id: string | null | undefined): id is string => store.tokens[id ?? ""]?.yours === true;
  const fallbacks = store.isGm ? [] : [...store.selection, ...Object.keys(store.tokens)];
  store.select([store.combat?.current, ...fallbacks].filter(yours).slice(0, 1));
}

/** `aim` makes an object or another fighter in the combat the selected one's target, and otherwise selects as `select` does. */
export function chooseToken(store: TableStore, id: string, how: "aim" | "select" | "add"): void {
  const { selection } = store;
  const [actor] = selection;
  const fair = inCombat(store, id) || objectsOn(store).includes(id);
  const aiming = how === "aim" && selection.length === 1 && actor !== id && inCombat(store, actor) && fair;
  if (how === "add" && store.isGm) store.select(toggled(selection, id));
  else if (aiming || !store.tokens[id]?.yours) store.target.value = id;
  else store.select([id]);
}

/** The last target if they can still fight, or else the nearest foe, among those on offer first. */
function likelyTarget(store: TableStore, actor: string, last: string | undefined): string | null {
  const { offers, combat, tokens, scene } = store.view;
  const offered = offers.flatMap(
    ({ do: act }) => (act.type === "combat.act" && combat?.current === actor && act.target) || [],
  );
  const standing = stillFighting(combat) ?? [];
  const foes = standing.filter((id) => tokens[id]?.side !== tokens[actor]?.side);
  const away = (id: string) => {
    const [from, to] = [tokens[actor], tokens[id]];
    return scene && from && to ? distance(centreOf(scene.grid, from.at), centreOf(scene.grid, to.at)) : 0;
  };
  const nearest = foes.toSorted((a, b) => away(a) - away(b));
  const inReach = nearest.filter((id) => offered.includes(id));
  const candidates = inReach.length ? inReach : nearest;
  return candidates.find((id) => id === last) ?? candidates[0] ?? null;
}

/** Keeps the selection on whoever is to act, and a sensible target ready for them. */
export function useSelectionFollowsTurn(store: TableStore): void {
  const lastTargets = useRef(new Map<string, string>()).current;
  const suggested = useRef<string | null>(null);
  const { combat, selection, tokens, plays } = store;
  const owned = store.isGm
    ? ""
    : Object.keys(tokens)
        .filter((id) => tokens[id]?.yours)
        .join();
  const actor = selection.length === 1 && inCombat(store, selection[0]) ? selection[0] : undefined;
  const target = store.target.value;
  const targetGone = target !== null && !(target in tokens);
  useLayoutEffect(() => {
    store.cellPick.value = null;
    if (plays && (combat || !store.isGm)) selectDefault(store);
  }, [plays, owned, combat?.current, combat?.turn]);
  useLayoutEffect(() => {
    // What was only suggested, while it was another's turn, is no choice to come back to.
    const meant = target !== suggested.current || combat?.current === actor;
    if (actor && target && target !== actor && meant) lastTargets.set(actor, target);
  }, [target]);
  useLayoutEffect(() => {
    suggested.current = actor ? likelyTarget(store, actor, lastTargets.get(actor)) : null;
    store.target.value = suggested.current;
  }, [actor, combat?.turn, targetGone]);
}
