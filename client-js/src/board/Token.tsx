import { useLayoutEffect, useRef } from "preact/hooks";
import { openSheet } from "../features/tokens/SheetDialog.tsx";
import { chooseToken } from "../features/tokens/selection.ts";
import { tool } from "../features/tools/currentTool.ts";
import { useTable } from "../store/table.ts";
import { signed } from "../ui/format.ts";
import { Icon } from "../ui/Icon.tsx";
import { pictureAddress } from "../ui/pictures.ts";
import { reducedMotion } from "../ui/reducedMotion.ts";
import type { Grid, TokenView, Trail } from "../wire.ts";
import { describeToken, healthColour, initials, marksOf } from "./describeToken.ts";
import { type Point, tokenCentre } from "./geometry.ts";
import { sideLook } from "./sides.ts";
import "./Token.css";

const LONGEST_NAME = 13;
const STEP_MS = 130;
const LONGEST_WALK_MS = 1400;
const MARK_PLACES: Point[] = [
  [28, -25],
  [37, -4],
  [-28, -25],
  [-37, -4],
];
const RETICLE = "M-44-28v-10q0-6 6-6h10M28-44h10q6 0 6 6v10M44 18v10q0 6-6 6M-38 34q-6 0-6-6v-10";

function shortened(name: string): string {
  const letters = [...name];
  return letters.length > LONGEST_NAME
    ? `${letters
        .slice(0, LONGEST_NAME - 1)
        .join("")
        .trimEnd()}…`
    : name;
}

function Shape({ radius, round, class: className }: { radius: number; round: boolean; class: string }) {
  return (
    <rect
      class={className}
      x={-radius}
      y={-radius}
      width={radius * 2}
      height={radius * 2}
      rx={round ? radius : radius - 14}
    />
  );
}

interface Props {
  id: string;
  token: TokenView;
  grid: Grid;
  x: number;
  y: number;
  scale: number;
  held?: boolean;
  /** The way by which it has just come. */
  trail: Trail | undefined;
  /** A press on it is for a tool, or picks a cell. */
  passive: boolean;
  onPress?: (token: string, event: PointerEvent) => void;
}

const placed = ([x, y]: Point, scale: number) => `translate(${x}px, ${y}px) scale(${scale})`;

/** Its props are plain values, so that a drag draws only the tokens that it moves. */
export function Token({ id, token, grid, x, y, scale, held, trail, passive, onPress }: Props) {
  const store = useTable();
  const element = useRef<SVGGElement>(null);
  useLayoutEffect(() => {
    if (!trail || trail.cells.length < 2 || reducedMotion()) return;
    const way = trail.cells.slice(0, -1).map((cell) => tokenCentre(grid, cell, token.size));
    element.current?.animate(
      { transform: [...way, [x, y] as Point].map((point) => placed(point, scale)) },
      { duration: Math.min(LONGEST_WALK_MS, 200 + way.length * STEP_MS), easing: "ease-in-out" },
    );
  }, [trail]);
  const { colour, round } = sideLook(store.tokens, token.side);
  const selected = store.selection.includes(id);
  const targeted = store.target.value === id;
  const acting = store.combat?.current === id;
  const movable = store.plays && token.yours && !passive;
  const name = shortened(token.name);
  const marks = marksOf(token);
  const states = Object.entries({ movable, held, out: token.out, unseen: token.hidden }).filter(([, on]) => on);
  const controls = store.plays &&
    !passive && {
      role: "group" as const,
      onPointerDown: (event: PointerEvent) => movable && onPress?.(id, event),
      onClick: (event: MouseEvent) => chooseToken(store, id, event.shiftKey || tool.value === "select" ? "add" : "aim"),
      onDblClick: () => token.sheet && openSheet(id),
      onContextMenu: (event: MouseEvent) => {
        event.preventDefault();
        chooseToken(store, id, "select");
      },
      onKeyDown: (event: KeyboardEvent) => {
        if (event.key !== "Enter" && event.key !== " ") return;
        event.preventDefault();
        chooseToken(store, id, event.shiftKey ? "add" : "aim");
      },
    };
  const description = [describeToken(store, token), acting && "acting", targeted && "target"]
    .filter(Boolean)
    .join(", ");
  return (
    <g
      ref={element}
      class={`token ${states.map(([state]) => state).join(" ")}`}
      style={{ "--side": colour, "--size": Math.sqrt(token.size), transform: placed([x, y], scale) }}
      aria-label={description}
      data-cell={token.at.join(",")}
      {...(controls || { role: "img" })}
    >
      <title>{description}</title>
      <g transform="translate(0 -6)">
        <Shape class="token-shadow" radius={acting || selected ? 40 : 35} round={round} />
        {acting && <Shape class="token-glow" radius={37} round={round} />}
        <Shape class={`token-ring ${acting ? "acting" : selected ? "selected" : ""}`} radius={37} round={round} />
        {targeted && <path class="token-reticle under" d={RETICLE} />}
        {targeted && <path class="token-reticle" d={RETICLE} />}
        <Shape class="token-body" radius={31} round={round} />
        {token.portrait && (
          <image
            class={`token-portrait ${round ? "round" : ""}`}
            href={pictureAddress(token.portrait)}
            x={-29}
            y={-29}
            width={58}
            height={58}
            preserveAspectRatio="xMidYMid slice"
          />
        )}
        {acting && <path class="token-pointer" d="M-9-41h18l-9 12z" />}
        <g class="token-face">
          {token.out ? (
            <Icon icon="out" size={28} at={[0, -2]} />
          ) : (
            !token.portrait && <text y={6}>{initials(token.name)}</text>
          )}
        </g>
        {controls && (
          // biome-ignore lint/a11y/useSemanticElements: SVG has no button.
          <circle
            class="token-button"
            r={31}
            role="button"
            tabindex={0}
            aria-label={`Choose ${token.name}`}
            aria-pressed={selected}
          />
        )}
        <rect class="token-trough" x={-26} y={25} width={52} height={9} rx={4.5} />
        <rect
          class="token-health"
          x={-24}
          y={27}
          width={48 * token.health}
          height={5}
          rx={2.5}
          fill={healthColour(token.health)}
        />
        {MARK_PLACES.map((place, index) => {
          const mark = marks[index];
          const more = index === MARK_PLACES.length - 1 && marks.length > MARK_PLACES.length;
          return (
            mark && (
              <g key={mark.label} class="token-mark" transform={`translate(${place})`}>
                <circle r={11} />
                {more ? <text y={4}>+{marks.length - index}</text> : <Icon icon={mark.icon} size={14} at={[0, 0]} />}
              </g>
            )
          );
        })}
      </g>
      <text class="token-name" y={token.size > 1 ? 40 : 46} style={{ "--letters": name.length }}>
        {name}
      </text>
      {token.elevation !== 0 && (
        <text class="token-name token-height" y={-22}>
          {signed(token.elevation)} {grid.units}
        </text>
      )}
    </g>
  );
}
