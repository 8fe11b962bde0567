import { useRef, useState } from "preact/hooks";
import {
  boxAround,
  CELL,
  type Cell,
  cellAt,
  centreOf,
  footprint,
  freeCell,
  minus,
  onGrid,
  outlineOf,
  plus,
  tokenCentre,
} from "../../board/geometry.ts";
import { type Stage, useGesture, usePointer } from "../../board/gesture.ts";
import { type TableStore, useTable } from "../../store/table.ts";
import { Icon } from "../../ui/Icon.tsx";
import { ARROWS, useKeys } from "../../ui/keys.ts";
import { Switch } from "../../ui/Switch.tsx";
import { toast } from "../../ui/Toasts.tsx";
import { objectWords } from "../gear/objectWords.ts";
import { unusedName } from "../tokens/unusedName.ts";
import { settings } from "./currentTool.ts";
import { Panel } from "./Panel.tsx";
import "./ObjectTool.css";

const palette = settings({ name: "", hidden: false });

function inHand(store: TableStore) {
  const stock = store.rules?.props ?? [];
  return stock.find(({ name }) => name === palette.now.name) ?? stock[0];
}

/** A ghost of the object follows the pointer or the arrow keys, and a press or Enter leaves one there. */
export function ObjectsLayer({ grid, camera }: Stage) {
  const store = useTable();
  const [cursor, setCursor] = useState<Cell | null>(null);
  const [placed, setPlaced] = useState<Cell | null>(null);
  // Each waits for the one before, whose name and cells it must not take.
  const queue = useRef<Promise<unknown>>(Promise.resolve());
  const object = inHand(store);
  const size = object?.size ?? 1;
  const corner = (cell: Cell) => (grid.kind === "square" ? minus(cell, [(size - 1) >> 1, (size - 1) >> 1]) : cell);
  const obstacle = (at: Cell) => {
    const cells = footprint(grid, at, size);
    if (!cells.every((cell) => onGrid(grid, cell))) return "It would be over the edge of the board.";
    const wanted = new Set(cells.map(String));
    const there = Object.values(store.tokens).find(
      (token) => !token.prop?.carried && footprint(grid, token.at, token.size).some((cell) => wanted.has(String(cell))),
    );
    return there && `${there.name} is in the way.`;
  };
  const place = (cell: Cell | null) => {
    if (!cell || !object) return;
    const [at, { sheet }, { hidden }] = [corner(cell), object, palette.now];
    setPlaced(cursor);
    queue.current = queue.current.then(async () => {
      const problem = obstacle(at);
      if (problem) return toast(problem, "error");
      return store.send({ type: "token.create", name: unusedName(store, object.name), sheet, size, at, hidden });
    });
  };
  usePointer(camera, "pointermove", (point, { pointerType }) => {
    const cell = pointerType === "touch" ? null : cellAt(grid, point);
    if (String(cell) !== String(cursor)) setCursor(cell);
  });
  usePointer(camera, "pointerleave", () => setCursor(null));
  useGesture(camera, () => ({ end: (point) => place(cellAt(grid, point)) }));
  useKeys(
    (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey) return false;
      const [arrow, turn] = [ARROWS[event.key], { ",": -1, ".": 1 }[event.key]];
      const stock = store.rules?.props ?? [];
      if (turn && object) palette.set({ name: stock.at((stock.indexOf(object) + turn) % stock.length)?.name });
      else if (arrow) {
        const next = cursor ? plus(cursor, arrow) : freeCell(grid, store.tokens);
        if (onGrid(grid, next)) setCursor(next);
        camera.reveal(boxAround([centreOf(grid, next)], CELL));
        // Enter would otherwise press whichever button was used last.
        (document.activeElement as HTMLElement | null)?.blur();
      } else if (event.key === "Enter" && cursor && event.target === document.body) place(cursor);
      else return false;
      return true;
    },
    { first: true },
  );
  if (!cursor || cursor === placed || !object) return null;
  const at = corner(cursor);
  return (
    <g class={`object-ghost ${obstacle(at) ? "barred" : ""}`}>
      <path d={outlineOf(grid, footprint(grid, at, size))} />
      <Icon icon={object.prop.icon} size={size * CELL * 0.55} at={tokenCentre(grid, at, size)} />
    </g>
  );
}

const keepInSight = (tile: HTMLElement | null) => tile?.scrollIntoView({ block: "nearest", inline: "nearest" });

export function ObjectsPanel() {
  const store = useTable();
  const chosen = inHand(store);
  return (
    <Panel title="Objects" hint="Pick one, and press the board wherever you want one.">
      <fieldset class="object-palette" aria-label="Objects">
        {store.rules?.props.map(({ name, summary, size = 1, prop }) => (
          <button
            type="button"
            key={name}
            class="tile"
            title={summary}
            ref={name === chosen?.name ? keepInSight : undefined}
            aria-pressed={name === chosen?.name}
            onClick={() => palette.set({ name })}
          >
            <Icon icon={prop.icon} size={24} />
            <span>
              <strong>
                {name} {size > 1 && <small>{`${size} × ${size}`}</small>}
              </strong>{" "}
              <small>{objectWords(prop)}</small>
            </span>
          </button>
        ))}
      </fieldset>
      <Switch label="Hidden" checked={palette.now.hidden} onChange={(hidden) => palette.set({ hidden })} />
    </Panel>
  );
}
