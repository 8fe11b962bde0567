import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { SceneView, View } from "../wire.ts";
import { Camera } from "./camera.ts";
import { Drawings } from "./Drawings.tsx";
import { Floors } from "./Floors.tsx";
import { Fog } from "./Fog.tsx";
import { GridLines, Ground } from "./Ground.tsx";
import { boundsOf, type Cell, cellAt } from "./geometry.ts";
import type { Stage } from "./gesture.ts";
import { Rooms } from "./Rooms.tsx";
import { Walls } from "./Walls.tsx";
import { Legend, Zones } from "./Zones.tsx";
import { Zoom } from "./Zoom.tsx";
import "./Board.css";

/** `cell` is null outside the grid. */
type CellListener<Heard> = (cell: Cell | null, event: Heard) => void;

interface Props
  extends Pick<SceneView, "grid" | "picture" | "floor">,
    Pick<View, "walls" | "floors" | "zones" | "drawings" | "fog"> {
  /** The viewer sees through fog, which is drawn faint. */
  gm: boolean;
  /** The name of the tool in hand, which sets the cursor. */
  tool: string;
  /** A press picks a cell. */
  picking: boolean;
  /** Whether a press with the main button or one finger is the caller's, and so does not pan. Read once. */
  yields: Camera["yields"];
  /** Called once, when the board is on the page. */
  onCamera: (camera: Camera) => void;
  onClick: CellListener<MouseEvent>;
  onDblClick: CellListener<MouseEvent>;
  /** The pointer moved while `picking`. */
  onPickMove: CellListener<PointerEvent>;
  onShowFighters: (camera: Camera) => void;
  /** More buttons, under those that zoom. */
  corner?: ComponentChildren;
  /** The SVG layers above the fog and the drawings, such as `Doors`, `Tokens` and `Pings`. */
  children: (stage: Stage) => ComponentChildren;
  /** HTML that lies over all of those, and pans with them. */
  above: ComponentChildren;
}

/** A scene that pans and zooms, and fills its positioned parent. It draws what it is handed, and reports presses. */
export function Board(props: Props) {
  const { grid, picture, floor, floors, walls, zones, drawings, fog, gm, tool, picking } = props;
  const surface = useRef<HTMLDivElement>(null);
  const world = useRef<HTMLDivElement>(null);
  const frame = useRef<HTMLDivElement>(null);
  const [camera, setCamera] = useState<Camera | null>(null);
  useLayoutEffect(() => {
    const made = new Camera(surface.current as HTMLElement, world.current as HTMLElement, frame.current as HTMLElement);
    made.yields = props.yields;
    setCamera(made);
    props.onCamera(made);
    return () => made.stop();
  }, []);
  const [, , width, height] = boundsOf(grid);
  const viewBox = `0 0 ${width} ${height}`;
  const cellUnder = (event: MouseEvent) => camera && cellAt(grid, camera.pointOf(event));
  // Someone in fog knows too few of the walls to tell indoors from out.
  const sketched = !picture && (gm || !fog) && !Object.keys(floors).length && Object.keys(walls).length > 2;
  const looks = {
    picking,
    tooling: tool !== "move",
    pictured: picture,
    hexes: grid.kind !== "square",
    fogged: fog,
    gm,
  };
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
        onClick={(event) => props.onClick(cellUnder(event), event)}
        onDblClick={(event) => props.onDblClick(cellUnder(event), event)}
        onPointerMove={(event) => picking && props.onPickMove(cellUnder(event), event)}
        onContextMenu={(event) => event.preventDefault()}
      >
        <div ref={world} class="board-world" style={{ "--width": `${width}px`, "--height": `${height}px` }}>
          <svg viewBox={viewBox} aria-hidden="true">
            <rect class="board-ground" width={width} height={height} />
            <Ground grid={grid} picture={picture} floor={floor} />
            <Floors grid={grid} floors={floors} walls={walls} fog={gm ? null : fog} />
            <GridLines grid={grid} />
            {sketched && <Rooms grid={grid} walls={walls} />}
            <Zones grid={grid} zones={zones} />
            <Walls walls={walls} />
          </svg>
          {fog && <Fog grid={grid} fog={fog} faint={gm} />}
          {camera && (
            <svg viewBox={viewBox} role="none">
              <Drawings drawings={drawings} />
              {props.children({ grid, camera })}
            </svg>
          )}
          {props.above}
        </div>
      </div>
      <div class="board-corner">
        {camera && <Zoom grid={grid} camera={camera} onShowFighters={() => props.onShowFighters(camera)} />}
        {props.corner}
        <Legend grid={grid} zones={zones} />
      </div>
    </div>
  );
}
