import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { useFraming } from "../features/table-board/framing.ts";
import { finishPick, useArrowKeys } from "../features/table-board/moves.ts";
import { selectDefault } from "../features/tokens/selection.ts";
import { openNewToken } from "../features/tokens/TokenDialog.tsx";
import { toolOf } from "../features/tools/currentTool.ts";
import { ToolLayer } from "../features/tools/Tools.tsx";
import { useTable } from "../store/table.ts";
import type { SceneView } from "../wire.ts";
import { Camera } from "./camera.ts";
import { Drawings } from "./Drawings.tsx";
import { Fog } from "./Fog.tsx";
import { Ground } from "./Ground.tsx";
import { boundsOf, cellAt, sameCell } from "./geometry.ts";
import { Pings } from "./Pings.tsx";
import { Tokens } from "./Tokens.tsx";
import { Doors, Walls } from "./Walls.tsx";
import { Legend, Zones } from "./Zones.tsx";
import { Zoom } from "./Zoom.tsx";
import "./Board.css";

const within = (event: Event, selector: string) => (event.target as Element).closest(selector) !== null;

function Scene({ scene: { grid, picture }, follow }: { scene: SceneView; follow: boolean }) {
  const store = useTable();
  const surface = useRef<HTMLDivElement>(null);
  const world = useRef<HTMLDivElement>(null);
  const frame = useRef<HTMLDivElement>(null);
  const firstClickPicked = useRef(false);
  const [camera, setCamera] = useState<Camera | null>(null);
  useLayoutEffect(() => {
    const made = new Camera(surface.current as HTMLElement, world.current as HTMLElement, frame.current as HTMLElement);
    made.yields = (event) => toolOf(store) !== "move" || within(event, ".movable") || (event.shiftKey && store.isGm);
    setCamera(made);
    return () => made.stop();
  }, []);
  useFraming(camera, store, grid, follow);
  useArrowKeys(store, grid, camera);
  const { walls, zones, drawings, fog } = store.view;
  const pick = store.cellPick.value;
  const tool = toolOf(store);
  const passive = pick !== null || (tool !== "move" && tool !== "select");
  const [, , width, height] = boundsOf(grid);
  const viewBox = `0 0 ${width} ${height}`;

  const cellUnder = (event: MouseEvent) => camera && cellAt(grid, camera.pointOf(event));
  const onGround = (event: MouseEvent) => !passive && !within(event, ".token, .board-door");
  const onClick = (event: MouseEvent) => {
    const cell = cellUnder(event);
    if (event.detail < 2) firstClickPicked.current = pick !== null;
    if (!pick) return onGround(event) && store.plays && !event.shiftKey && selectDefault(store);
    if (!cell) return;
    // A finger cannot hover, so its first tap shows the way and its second goes.
    if (pick.act.action === "move" && !sameCell(cell, pick.cursor)) store.cellPick.value = { ...pick, cursor: cell };
    else finishPick(store, cell);
  };
  const onDblClick = (event: MouseEvent) => {
    const cell = cellUnder(event);
    if (store.isGm && cell && onGround(event) && !firstClickPicked.current) openNewToken(cell);
  };
  const onPointerMove = (event: PointerEvent) => {
    const cursor = pick && event.pointerType !== "touch" && cellUnder(event);
    if (pick && cursor && !sameCell(cursor, pick.cursor)) store.cellPick.value = { ...pick, cursor };
  };
  const looks = { picking: pick, tooling: tool !== "move", pictured: picture, fogged: fog, gm: store.role === "gm" };
  const classes = Object.entries(looks).flatMap(([look, on]) => (on ? look : []));
  return (
    <div class={`board using-${tool} ${classes.join(" ")}`}>
      <div ref={frame} class="board-frame" />
      {/* biome-ignore lint/a11y/useKeyWithClickEvents: the arrow keys and Enter do the same, from anywhere on the page. */}
      <div
        ref={surface}
        class="board-surface"
        role="application"
        aria-label="Board"
        onClick={onClick}
        onDblClick={onDblClick}
        onPointerMove={onPointerMove}
        onContextMenu={(event) => event.preventDefault()}
      >
        <div ref={world} class="board-world" style={{ "--width": `${width}px`, "--height": `${height}px` }}>
          <svg viewBox={viewBox} aria-hidden="true">
            <Ground grid={grid} picture={picture} />
            <Zones grid={grid} zones={zones} />
            <Walls walls={walls} />
          </svg>
          {fog && <Fog grid={grid} fog={fog} faint={store.role === "gm"} />}
          {camera && (
            <svg viewBox={viewBox} role="none">
              <Drawings drawings={drawings} />
              <Doors grid={grid} passive={passive} />
              <Tokens grid={grid} camera={camera} passive={passive} />
              {store.plays && !pick && <ToolLayer grid={grid} camera={camera} />}
              <Pings camera={camera} />
            </svg>
          )}
        </div>
      </div>
      <div class="board-corner">
        {camera && <Zoom grid={grid} camera={camera} />}
        <Legend grid={grid} zones={zones} />
      </div>
    </div>
  );
}

/** Fills its positioned parent. With `follow`, the camera keeps to the action. A new scene or grid is framed afresh. */
export function Board({ follow = false }: { follow?: boolean }) {
  const { scene } = useTable().view;
  return scene && <Scene key={`${scene.id} ${boundsOf(scene.grid)}`} scene={scene} follow={follow} />;
}
