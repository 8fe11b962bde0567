import type { Camera } from "../../board/camera.ts";
import {
  boxAround,
  CELL,
  type Cell,
  cellUnder,
  centreOf,
  footprint,
  minus,
  onGrid,
  plus,
  sameCell,
} from "../../board/geometry.ts";
import type { TableStore } from "../../store/table.ts";
import { ARROWS, useKeys } from "../../ui/keys.ts";
import { toast } from "../../ui/Toasts.tsx";
import type { AnyDo, Grid } from "../../wire.ts";

const PAN_SHARE = 0.25;

/** Whether moving this token now is its action. With `freely` the GM places it instead. */
export function movesByRule(store: TableStore, token: string, freely: boolean): boolean {
  return store.combat?.current === token && store.combat.turn !== null && !(freely && store.isGm);
}

export function moveCommand(store: TableStore, token: string, to: Cell, freely: boolean): AnyDo {
  if (!movesByRule(store, token, freely)) return { type: "token.move", token, to };
  return { type: "combat.act", action: "move", token, to, turn: store.combat?.turn };
}

/** Where some tokens stand if they keep their formation while one goes `from` one cell `to` another. Null off the board. */
export function shifted(
  store: TableStore,
  grid: Grid,
  ids: string[],
  from: Cell,
  to: Cell,
): Record<string, Cell> | null {
  const shift = minus(centreOf(grid, to), centreOf(grid, from));
  const cells: Record<string, Cell> = {};
  for (const id of ids) {
    const token = store.tokens[id];
    if (!token) continue;
    cells[id] = cellUnder(grid, plus(centreOf(grid, token.at), shift));
    if (!footprint(grid, cells[id], token.size).every((cell) => onGrid(grid, cell))) return null;
  }
  return cells;
}

/** An area round its user stays where it is. */
export function movePick(store: TableStore, cursor: Cell): void {
  const pick = store.cellPick.value;
  if (pick && pick.power?.needs_cell !== false && !sameCell(cursor, pick.cursor))
    store.cellPick.value = { ...pick, cursor };
}

/** An area that is known to be badly aimed stays in hand, to be aimed again. */
export function finishPick(store: TableStore, to: Cell): void {
  const [pick, aimed] = [store.cellPick.value, store.aimed.value];
  if (aimed?.why_not && sameCell(aimed.do.to ?? to, to)) {
    toast(`${aimed.label}: ${aimed.why_not}`, "error");
    return;
  }
  store.cellPick.value = null;
  if (pick?.onPick) pick.onPick(to);
  else if (pick) store.send({ ...pick.act, to });
}

/**
 * Arrows step the selected tokens, or pan if there are none.
 * Where a move uses up the turn they steer a cursor, and Enter goes there.
 */
export function useArrowKeys(store: TableStore, grid: Grid, camera: Camera | null): void {
  useKeys((event) => {
    const pick = store.cellPick.value;
    if (pick && (event.key === "Enter" || event.key === "Escape")) {
      if (event.key === "Escape") store.cellPick.value = null;
      else if ((event.target as Element).closest(".stage-dock button")) return false;
      else if (!event.repeat) finishPick(store, pick.cursor);
      return true;
    }
    const arrow = ARROWS[event.key];
    if (!arrow || event.altKey || event.ctrlKey || event.metaKey) return false;
    const { selection } = store;
    const [id = ""] = selection;
    const from = pick?.cursor ?? store.tokens[id]?.at;
    if (!from || !store.plays) {
      if ((event.target as Element).closest(".side-panel")) return false;
      camera?.panBy(plus([0, 0], arrow, PAN_SHARE));
      return true;
    }
    const cursor = plus(from, arrow);
    if (!onGrid(grid, cursor)) return true;
    camera?.reveal(boxAround([centreOf(grid, cursor)], CELL));
    if (pick) movePick(store, cursor);
    else if (selection.length > 1) {
      const to = shifted(store, grid, selection, from, cursor);
      if (to) store.send({ type: "tokens.move", to });
    } else {
      const act = moveCommand(store, id, cursor, event.shiftKey);
      if (act.type === "combat.act") store.cellPick.value = { act, label: "Move", cursor };
      else store.send(act);
    }
    return true;
  });
}
