import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Camera } from "../../board/camera.ts";
import { type Box, boundsOf, boxAround, CELL, centreOf, footprint, fromWire } from "../../board/geometry.ts";
import { stillFighting } from "../../store/combat.ts";
import { playbackOf } from "../../store/playback.ts";
import type { TableStore } from "../../store/table.ts";
import { byTouch } from "../../ui/touch.ts";
import type { Grid } from "../../wire.ts";

const WIDE = 0.8;
const CLOSE = 1.15;
/** A finger needs a cell about this large, as a share of its full size. */
const FARTHEST_IN_PLAY = byTouch ? 0.32 : 0;
const CLOSE_ON_AIR = 1.45;
const LEEWAY = 0.5 * CELL;
/** Along a display's longer side. It is read from across a room, by people who need to see where they could go. */
const CELLS_ON_A_DISPLAY = { fewest: 15, most: 24 };

type Cast = (string | null | undefined)[];

function around(store: TableStore, grid: Grid, ids: Cast, cells: number): Box | null {
  const shown = ids.flatMap((id) => store.tokens[id ?? ""] ?? []);
  return shown.length
    ? boxAround(
        shown.flatMap(({ at, size }) => footprint(grid, at, size).map((cell) => centreOf(grid, cell))),
        cells * CELL,
      )
    : null;
}

/** Furniture is no reason to look anywhere, and nor are those who have run off, unless there is nothing else. */
function fightersOn({ tokens }: TableStore, runaways: string[]): string[] {
  const fighters = Object.keys(tokens).filter((id) => !tokens[id]?.prop && !runaways.includes(id));
  return fighters.length ? fighters : Object.keys(tokens);
}

/** Shows the fighters of the combat who have not fled, or else all tokens, or else the middle of the board. */
export function showFighters(
  camera: Camera,
  store: TableStore,
  grid: Grid,
  smoothly = true,
  runaways: string[] = [],
): void {
  const ids = store.combat?.order.flatMap(({ token, fled }) => (fled ? [] : token)) ?? fightersOn(store, runaways);
  const box = around(store, grid, ids, store.combat ? 0.7 : store.view.scene?.picture ? 3 : 2);
  const middle = boxAround([centreOf(grid, [grid.columns >> 1, grid.rows >> 1])], 3 * CELL);
  camera.show(box ?? middle, store.combat ? CLOSE : WIDE, smoothly);
}

/** The scale is the user's own. If that cannot hold the whole cast, it shows the one who is struck. */
function panToBlow(camera: Camera, store: TableStore, grid: Grid, cast: string[]): void {
  const [left, top, right, bottom] = camera.box;
  const fits = (box: Box | null) => box && box[2] - box[0] <= right - left && box[3] - box[1] <= bottom - top;
  const box = [cast, cast.slice(1, 2)].map((ids) => around(store, grid, ids, 0.7)).find(fits);
  if (box) camera.nudge(box);
}

const displayScale = (cells: number) => Math.max(innerWidth, innerHeight) / cells / CELL;

/** Whether the fighters can still be made out when all of a box is on the screen. */
function isLegible(box: Box | null): boolean {
  const scale = box && Math.min(innerWidth / (box[2] - box[0]), innerHeight / (box[3] - box[1]));
  return scale !== null && scale >= displayScale(CELLS_ON_A_DISPLAY.most);
}

/** The widest shot that is legible: on a display all who are still fighting, then the cast, then whoever is next. */
function onAir(store: TableStore, grid: Grid, cast: Cast, next: Cast, isDisplay: boolean): Box | null {
  const margin = isDisplay || !store.combat ? 3 : 1.9;
  const all = isDisplay ? around(store, grid, [...cast, ...(stillFighting(store.combat) ?? [])], 1.5) : null;
  const thick = around(store, grid, cast, margin);
  return [all, thick].find(isLegible) ?? around(store, grid, next, margin) ?? thick;
}

/**
 * With `follow` the camera closes in on each exchange. Without, it moves only to bring a turn or a blow into sight.
 * A display's does as the GM says.
 */
export function useFraming(camera: Camera | null, store: TableStore, grid: Grid, follow: boolean): void {
  const framed = useRef<string | null>(null);
  // The GM is placing the tokens, and needs no help to find them.
  const occasion = store.combat ? "combat" : !store.isGm && Object.keys(store.tokens).length ? "tokens" : "";
  const runaways = useRef<string[]>([]);
  if (store.combat) runaways.current = store.combat.order.flatMap(({ token, fled }) => (fled ? token : []));
  const lastShot = useRef("");
  const width = useRef(innerWidth);
  const [size, setSize] = useState("");
  useEffect(() => camera?.onResize(setSize), [camera]);
  const latest = store.log.findLast(({ kind }) => kind === "action");
  const next = store.view.waiting?.token ?? store.combat?.current;
  const others = follow ? [latest?.actor, latest?.target] : [store.target.value];
  const cast = follow && !store.combat ? fightersOn(store, runaways.current) : store.combat ? [next, ...others] : [];
  const directed = follow ? store.view.display?.camera : undefined;
  const box = follow ? onAir(store, grid, cast, [next], directed !== undefined) : around(store, grid, cast, 0.5);
  const held = directed === "board" || typeof directed === "object";
  const spotlight = playbackOf(store).spotlight.value;
  const blow = held ? null : around(store, grid, spotlight, 1.4);
  const awaited = store.view.waiting?.yours === true;
  useLayoutEffect(() => {
    if (!camera) return;
    // A blow is seen out before the camera goes on to the next turn, or draws back from a combat that it has ended.
    if (blow && (follow || !awaited)) {
      const { scale } = camera.destination;
      const tooFar = isLegible(blow) && scale < displayScale(CELLS_ON_A_DISPLAY.most) / 2;
      if (follow && camera.idle && (tooFar || !camera.willSee(blow)))
        camera.showWithin(blow, boundsOf(grid), Math.max(camera.scale, WIDE), true);
      if (!follow && camera.idle) panToBlow(camera, store, grid, spotlight);
      return;
    }
    const settled = framed.current !== null;
    // A phone that is turned has a frame of quite another shape.
    const turned = byTouch && width.current !== innerWidth;
    width.current = innerWidth;
    // A camera that shifts a little at every step is tiring to watch.
    const shot = [size, occasion, directed].join();
    const leeway = settled && shot === lastShot.current ? LEEWAY : 0;
    lastShot.current = shot;
    if (directed) {
      const board = boundsOf(grid);
      if (typeof directed !== "string") camera.show([...fromWire(directed[0]), ...fromWire(directed[1])], 3, settled);
      else if (directed === "board" || !(box || settled)) camera.show(board, 3, settled);
      else if (box) camera.showWithin(box, board, displayScale(CELLS_ON_A_DISPLAY.fewest), settled, leeway);
      framed.current = occasion;
      return;
    }
    const { scene, walls } = store.view;
    const mapped = scene?.picture || Object.keys(walls).length > 0;
    if (!settled && !occasion && mapped) camera.show(boundsOf(grid), 1, false);
    else if (!settled || turned || (occasion && framed.current !== occasion))
      showFighters(camera, store, grid, settled, runaways.current);
    else if (!follow && box && camera.idle && (!camera.sees(box) || camera.scale < FARTHEST_IN_PLAY))
      camera.show(box, Math.max(camera.scale, FARTHEST_IN_PLAY));
    if (follow && box && camera.idle)
      camera.showWithin(box, boundsOf(grid), scene?.picture ? WIDE : CLOSE_ON_AIR, settled, leeway);
    framed.current = occasion;
  }, [camera, size, occasion, String(box), String(directed), String(blow), awaited]);
}
