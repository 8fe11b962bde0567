import { useCallback, useState } from "preact/hooks";
import type { Camera } from "../../board/camera.ts";
import { cellUnder, centreOf, minus, type Point, plus, sameCell } from "../../board/geometry.ts";
import { follow } from "../../board/gesture.ts";
import type { Drag } from "../../board/Tokens.tsx";
import type { TableStore } from "../../store/table.ts";
import type { Grid } from "../../wire.ts";
import { moveCommand, shifted } from "./moves.ts";

/** Gives the drag in progress, and the handler that starts one from a press on a token. */
export function useDrag(store: TableStore, grid: Grid, camera: Camera | null) {
  const [drag, setDrag] = useState<Drag | null>(null);
  const press = (token: string, down: PointerEvent) => {
    const from = store.tokens[token]?.at;
    if (!camera || !from || down.button !== 0 || !down.isPrimary) return;
    const tokens = store.isGm && store.selection.includes(token) ? store.selection : [token];
    const start = camera.pointOf(down);
    const standing = () => store.tokens[token]?.at ?? from;
    const dragTo = (point: Point, freely: boolean): Drag => {
      const carried = plus(centreOf(grid, from), minus(point, start));
      const cells = shifted(store, grid, tokens, standing(), cellUnder(grid, carried));
      return { lead: token, tokens, point: carried, cells, freely, dropped: false };
    };
    follow(camera, down, {
      move: (point, event) => {
        camera.stop();
        setDrag(dragTo(point, event.shiftKey));
      },
      end: async (point, dragged, { shiftKey }) => {
        const dropped = { ...dragTo(point, shiftKey), dropped: true };
        const { cells } = dropped;
        const to = cells?.[token];
        if (!dragged || !to || sameCell(standing(), to)) return setDrag(null);
        setDrag(dropped);
        await store.send(
          tokens.length > 1 ? { type: "tokens.move", to: cells } : moveCommand(store, token, to, shiftKey),
        );
        setDrag((now) => (now === dropped ? null : now));
      },
      cancel: () => setDrag(null),
    });
  };
  return { drag, press: useCallback(press, [store, grid, camera]) };
}
