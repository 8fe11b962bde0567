import { boundsOf, CELL, type Cell, cellAt, centreOf, fromWire, onGrid, tokenCentre } from "../../board/geometry.ts";
import { FOES, sideLook } from "../../board/sides.ts";
import { useTable } from "../../store/table.ts";
import { Field } from "../../ui/Field.tsx";
import { ARROWS } from "../../ui/keys.ts";
import { pictureAddress } from "../../ui/pictures.ts";
import { Switch } from "../../ui/Switch.tsx";
import type { SceneView } from "../../wire.ts";
import { SideInput } from "../tokens/SideInput.tsx";

export interface Where {
  place: boolean;
  at: Cell | null;
  side: string;
  hidden: boolean;
}

/** The scene in small, on which a click or the arrow keys set the spot. */
function Spot({ scene, at, onChange }: { scene: SceneView; at: Cell | null; onChange: (at: Cell) => void }) {
  const { view, tokens } = useTable();
  const { grid, picture } = scene;
  const [left, top, right, bottom] = boundsOf(grid);
  const spot: Cell = at ?? [grid.columns >> 1, grid.rows >> 1];
  const [x, y] = centreOf(grid, spot);
  const dot = Math.max(CELL / 2, Math.max(right - left, bottom - top) / 70);
  const walls = Object.values(view.walls).map(({ a, b }) => `M${fromWire(a)}L${fromWire(b)}`);
  const onClick = (event: MouseEvent) => {
    const toBoard = (event.currentTarget as Element).querySelector("svg")?.getScreenCTM()?.inverse();
    const point = new DOMPoint(event.clientX, event.clientY).matrixTransform(toBoard);
    const cell = event.detail > 0 && cellAt(grid, [point.x, point.y]);
    if (cell) onChange(cell);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const step = ARROWS[event.key];
    if (!step) return;
    event.preventDefault();
    const next: Cell = [spot[0] + step[0], spot[1] + step[1]];
    if (onGrid(grid, next)) onChange(next);
  };
  const label = `Where they gather: column ${spot[0] + 1}, row ${spot[1] + 1}. Click, or use the arrow keys`;
  return (
    <button type="button" class="import-spot" aria-label={label} onClick={onClick} onKeyDown={onKeyDown}>
      <svg viewBox={`${left} ${top} ${right - left} ${bottom - top}`} aria-hidden="true">
        <rect x={left} y={top} width={right - left} height={bottom - top} />
        {picture && (
          <image
            href={pictureAddress(picture.id)}
            preserveAspectRatio="none"
            {...Object.fromEntries(Object.entries(picture.placement).map(([key, cells]) => [key, cells * CELL]))}
          />
        )}
        <path d={walls.join("")} />
        {Object.entries(tokens).map(([id, token]) => {
          const [cx, cy] = tokenCentre(grid, token.at, token.size);
          return (
            <circle
              key={id}
              cx={cx}
              cy={cy}
              r={token.prop ? dot / 2 : dot}
              fill={token.prop ? "var(--line-strong)" : sideLook(tokens, token.side).colour}
            />
          );
        })}
        <circle class="import-mark" cx={x} cy={y} r={dot * 3.5} />
      </svg>
    </button>
  );
}

export function Landing({ where, onChange }: { where: Where; onChange: (where: Where) => void }) {
  const { scene } = useTable().view;
  const seen = scene?.shown ? "The players are looking at this scene." : "You are preparing it in private.";
  return (
    <section class="stack" aria-label="Where they land">
      <Switch
        label={`Place them on “${scene?.name}”`}
        hint={where.place ? seen : "They wait in the roster."}
        checked={where.place}
        onChange={(place) => onChange({ ...where, place })}
      />
      {where.place && scene && <Spot scene={scene} at={where.at} onChange={(at) => onChange({ ...where, at })} />}
      <Switch
        label="Hidden from the players"
        checked={where.hidden}
        onChange={(hidden) => onChange({ ...where, hidden })}
      />
      <Field label="Side, where the file gives none">
        <SideInput value={where.side} placeholder={FOES} onChange={(side) => onChange({ ...where, side })} />
      </Field>
    </section>
  );
}
