import { select } from "d3-selection";
import { zoom, zoomIdentity } from "d3-zoom";
import { Maximize, Minus, Plus } from "lucide-preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { type Box, boxAround, CELL, distance, type Point } from "../../board/geometry.ts";
import { preventFling } from "../../board/gesture.ts";
import { gridLines } from "../../board/gridLines.ts";
import { useTable } from "../../store/table.ts";
import { IconButton } from "../../ui/Button.tsx";
import { pictureAddress } from "../../ui/pictures.ts";
import type { Grid, MapPicture } from "../../wire.ts";
import { BOXED, both, type Lattice, lineAxis, moved, stretched } from "./lattice.ts";

export type Dragging = "box" | "move" | "stretch" | "pan";

/** On the screen, in pixels. A shorter drag is a slip of the hand. */
const SHORTEST_DRAG = 12;

/** The box, ruled into the cells that it should hold. */
function boxLines([left, top, right, bottom]: Box, kind: Grid["kind"]): string {
  let path = `M${left} ${top}H${right}V${bottom}H${left}Z`;
  for (let part = 1; part < BOXED; part++) {
    if (lineAxis(kind) === 0) path += `M${left + ((right - left) * part) / BOXED} ${top}V${bottom}`;
    if (kind === "square" || lineAxis(kind) === 1) path += `M${left} ${top + ((bottom - top) * part) / BOXED}H${right}`;
  }
  return path;
}

interface Props {
  picture: MapPicture;
  grid: Grid;
  lattice: Lattice;
  /** The point that stays still when the cells grow. */
  pin: Point;
  tool: Dragging;
  onChange: (lattice: Lattice) => void;
  onBox: (box: Box) => void;
  onKeyDown: (event: KeyboardEvent) => void;
}

/** The picture under a live grid. The wheel, the middle button and two fingers always move the view. */
export function LineUpCanvas({ picture, grid, lattice, pin, tool, onChange, onBox, onKeyDown }: Props) {
  const { walls } = useTable().view;
  const svg = useRef<SVGSVGElement>(null);
  const [view, setView] = useState(zoomIdentity);
  const [box, setBox] = useState<Box | null>(null);
  const drag = useRef<{ from: Point; lattice: Lattice } | null>(null);
  const panning = useRef(false);
  panning.current = tool === "pan";
  const behaviour = useMemo(() => zoom<SVGSVGElement, unknown>().scaleExtent([0.01, 16]), []);
  const surface = () => select(svg.current as SVGSVGElement);
  const [width, height] = picture.pixels;
  const showAll = () => {
    const { clientWidth, clientHeight } = svg.current as SVGSVGElement;
    const k = 0.92 * Math.min(clientWidth / width, clientHeight / height);
    const whole = zoomIdentity.translate((clientWidth - width * k) / 2, (clientHeight - height * k) / 2).scale(k);
    behaviour.transform(surface(), whole);
  };
  useLayoutEffect(() => {
    behaviour
      .filter((event) => event.type === "wheel" || event.button === 1 || event.touches?.length > 1 || panning.current)
      .on("zoom", ({ transform }) => setView(transform));
    surface().call(behaviour).on("dblclick.zoom", null);
    // The canvas has no size until its dialog has opened.
    const observer = new ResizeObserver(() => {
      observer.disconnect();
      showAll();
    });
    observer.observe(svg.current?.parentElement as Element);
    return () => observer.disconnect();
  }, []);

  const pointOf = ({ clientX, clientY }: PointerEvent): Point => {
    const { left, top } = (svg.current as SVGSVGElement).getBoundingClientRect();
    return view.invert([clientX - left, clientY - top]);
  };
  const abandon = () => {
    if (drag.current && tool !== "box") onChange(drag.current.lattice);
    drag.current = null;
    setBox(null);
  };
  const onPointerDown = (event: PointerEvent) => {
    if (!event.isPrimary) return abandon();
    if (event.button !== 0 || tool === "pan") return;
    drag.current = { from: pointOf(event), lattice };
    svg.current?.setPointerCapture(event.pointerId);
  };
  const onPointerMove = (event: PointerEvent) => {
    if (!drag.current) return;
    const [{ from, lattice: before }, to] = [drag.current, pointOf(event)];
    const by = both((axis) => to[axis] - from[axis]);
    if (tool === "box") setBox(boxAround([from, to], 0));
    else if (tool === "move") onChange(moved(before, by));
    else if (distance(from, pin) * view.k > SHORTEST_DRAG) {
      onChange(stretched(before, distance(to, pin) / distance(from, pin), pin));
    }
  };
  const onPointerUp = (event: PointerEvent) => {
    const [from, to] = [drag.current?.from, pointOf(event)];
    drag.current = null;
    setBox(null);
    if (tool === "box" && from && distance(from, to) * view.k > SHORTEST_DRAG) onBox(boxAround([from, to], 0));
  };

  const lines = useMemo(() => gridLines(grid).join(""), [grid.kind, grid.columns, grid.rows]);
  const wallLines = useMemo(
    () =>
      Object.values(walls)
        .map(({ a, b }) => `M${a}L${b}`)
        .join(""),
    [walls],
  );
  return (
    <div class={`line-up-canvas tool-${tool}`}>
      <svg
        ref={svg}
        role="application"
        aria-label="The picture and the grid. Arrow keys move the grid; plus and minus resize it."
        tabindex={0}
        onKeyDown={onKeyDown}
        onPointerDown={onPointerDown}
        onPointerMove={onPointerMove}
        onPointerUp={onPointerUp}
        onPointerCancel={abandon}
        onTouchMove={preventFling}
      >
        <g transform={view.toString()}>
          <image href={pictureAddress(picture.id)} width={width} height={height} preserveAspectRatio="none" />
          {box ? (
            <path class="line-up-box" d={boxLines(box, grid.kind)} />
          ) : (
            <g transform={`translate(${lattice.origin}) scale(${lattice.cell})`}>
              <path class="line-up-shade" d={lines} transform={`scale(${1 / CELL})`} />
              <path class="line-up-lines" d={lines} transform={`scale(${1 / CELL})`} />
              <path class="line-up-walls" d={wallLines} />
            </g>
          )}
        </g>
        {tool === "stretch" && <circle class="line-up-pin" r={6} transform={`translate(${view.apply(pin)})`} />}
      </svg>
      <div class="line-up-zoom panel">
        <IconButton small side="left" icon={Plus} label="Zoom in" onClick={() => behaviour.scaleBy(surface(), 1.6)} />
        <IconButton
          small
          side="left"
          icon={Minus}
          label="Zoom out"
          onClick={() => behaviour.scaleBy(surface(), 1 / 1.6)}
        />
        <IconButton small side="left" icon={Maximize} label="Show the whole picture" onClick={showAll} />
      </div>
    </div>
  );
}
