import { useRef, useState } from "preact/hooks";
import { Board } from "../../board/Board.tsx";
import type { Camera } from "../../board/camera.ts";
import { boundsOf, type Cell, sameCell } from "../../board/geometry.ts";
import { useTable } from "../../store/table.ts";
import { lazy } from "../../ui/lazy.tsx";
import type { SceneView } from "../../wire.ts";
import { DisplayMenu } from "../display/DisplayMenu.tsx";
import { selectDefault } from "../tokens/selection.ts";
import { openNewToken } from "../tokens/TokenDialog.tsx";
import { toolOf } from "../tools/currentTool.ts";
import { ToolLayer } from "../tools/Tools.tsx";
import { AreaLayer } from "./AreaLayer.tsx";
import { DoorLayer } from "./DoorLayer.tsx";
import { showFighters, useFraming } from "./framing.ts";
import { GroundLayer, ItemLayer } from "./LitterLayers.tsx";
import { finishPick, movePick, useArrowKeys } from "./moves.ts";
import { PingLayer } from "./PingLayer.tsx";
import { TokenLayer } from "./TokenLayer.tsx";

const BoardBlows = lazy(async () => (await import("../blows/BoardBlows.tsx")).BoardBlows);

const within = (event: Event, selector: string) => (event.target as Element).closest(selector) !== null;

function Scene({ scene: { grid, picture, floor }, follow }: { scene: SceneView; follow: boolean }) {
  const store = useTable();
  const firstClickPicked = useRef(false);
  const [camera, setCamera] = useState<Camera | null>(null);
  useFraming(camera, store, grid, follow);
  useArrowKeys(store, grid, camera);
  const { walls, floors, zones, drawings, fog } = store.view;
  const pick = store.cellPick.value;
  const tool = toolOf(store);
  const passive = pick !== null || (tool !== "move" && tool !== "select");
  const { plays } = store;

  const onGround = (event: MouseEvent) => !passive && !within(event, ".token, .board-door");
  const onClick = (cell: Cell | null, event: MouseEvent) => {
    if (event.detail < 2) firstClickPicked.current = pick !== null;
    if (!pick) return onGround(event) && plays && !event.shiftKey && selectDefault(store);
    if (!cell) return;
    // A finger cannot hover, so its first tap shows the way or the area, and its second goes.
    const shown = pick.power ? store.aimed.value?.do.to : pick.act.action === "move" ? pick.cursor : cell;
    if (shown && sameCell(cell, shown)) finishPick(store, cell);
    else movePick(store, cell);
  };
  const onDblClick = (cell: Cell | null, event: MouseEvent) => {
    if (store.isGm && cell && onGround(event) && !firstClickPicked.current) openNewToken(cell);
  };
  const onPickMove = (cursor: Cell | null, { pointerType }: PointerEvent) => {
    if (cursor && pointerType !== "touch") movePick(store, cursor);
  };
  return (
    <Board
      grid={grid}
      picture={picture}
      floor={floor}
      floors={floors}
      walls={walls}
      zones={zones}
      drawings={drawings}
      fog={fog}
      gm={store.role === "gm"}
      tool={tool}
      picking={pick !== null}
      yields={(event) => toolOf(store) !== "move" || within(event, ".movable") || (event.shiftKey && store.isGm)}
      above={camera && <BoardBlows grid={grid} camera={camera} />}
      onCamera={setCamera}
      onClick={onClick}
      onDblClick={onDblClick}
      onPickMove={onPickMove}
      onShowFighters={(camera) => showFighters(camera, store, grid)}
      corner={camera && store.isGm && <DisplayMenu camera={camera} />}
    >
      {(stage) => (
        <>
          <GroundLayer grid={grid} />
          <AreaLayer {...stage} />
          <DoorLayer grid={grid} usable={plays && !passive} />
          <TokenLayer {...stage} usable={plays && !passive} />
          <ItemLayer grid={grid} />
          {plays && !pick && <ToolLayer {...stage} />}
          <PingLayer camera={stage.camera} />
        </>
      )}
    </Board>
  );
}

/** The table's scene on a `Board`. With `follow`, the camera keeps to the action. A new scene or grid is framed afresh. */
export function TableBoard({ follow = false }: { follow?: boolean }) {
  const { scene } = useTable().view;
  return scene && <Scene key={`${scene.id} ${boundsOf(scene.grid)}`} scene={scene} follow={follow} />;
}
