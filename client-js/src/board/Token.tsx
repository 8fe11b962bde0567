import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { signed } from "../ui/format.ts";
import { Icon } from "../ui/Icon.tsx";
import { pictureAddress } from "../ui/pictures.ts";
import { reducedMotion } from "../ui/reducedMotion.ts";
import type { Grid, TokenView, Trail } from "../wire.ts";
import { describeToken, healthColour, initials, type Mark, marksOf } from "./describeToken.ts";
import { type Point, tokenCentre } from "./geometry.ts";
import { PropBody } from "./Prop.tsx";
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

/** Conditions round the token's edge, each with the rounds that it has left. */
function Marks({ marks }: { marks: Mark[] }) {
  return MARK_PLACES.map((place, index) => {
    const mark = marks[index];
    const more = index === MARK_PLACES.length - 1 && marks.length > MARK_PLACES.length;
    return (
      mark && (
        <g
          key={mark.label}
          class={`token-mark ${mark.secret && !more ? "secret" : ""}`}
          transform={`translate(${place})`}
        >
          <circle r={11} />
          {more ? <text y={4}>+{marks.length - index}</text> : <Icon icon={mark.icon} size={14} at={[0, 0]} />}
          {!more && mark.rounds && (
            <text class="token-rounds" x={Math.sign(place[0]) * 10} y={-5}>
              {mark.rounds}
            </text>
          )}
        </g>
      )
    );
  });
}

export interface TokenControls {
  /** A press on one of the viewer's own, which may begin a drag. */
  onPress: (token: string, event: PointerEvent) => void;
  /** By a click, Enter or the space bar. */
  onChoose: (token: string, event: MouseEvent | KeyboardEvent) => void;
  /** By the other mouse button. */
  onSelect: (token: string) => void;
  /** By a double click. */
  onOpen: (token: string) => void;
}

interface Props {
  id: string;
  token: TokenView;
  grid: Grid;
  x: number;
  y: number;
  scale: number;
  colour: string;
  round: boolean;
  selected: boolean;
  targeted: boolean;
  acting: boolean;
  fled: boolean;
  held: boolean;
  /** The way by which it has just come. */
  trail: Trail | undefined;
  /** Without them it is only a picture. */
  controls: TokenControls | undefined;
}

const placed = ([x, y]: Point, scale: number) => `translate(${x}px, ${y}px) scale(${scale})`;

/** Drawn again only when a prop changes, so that a drag draws only the tokens that it moves. */
export function Token(props: Props) {
  return useMemo(() => <Figure {...props} />, Object.values(props));
}

function Figure({
  id,
  token,
  grid,
  x,
  y,
  scale,
  colour,
  round,
  selected,
  targeted,
  acting,
  fled,
  held,
  trail,
  controls,
}: Props) {
  const element = useRef<SVGGElement>(null);
  useLayoutEffect(() => {
    if (!trail || trail.cells.length < 2 || reducedMotion()) return;
    const way = trail.cells.slice(0, -1).map((cell) => tokenCentre(grid, cell, token.size));
    element.current?.animate(
      { transform: [...way, [x, y] as Point].map((point) => placed(point, scale)) },
      { duration: Math.min(LONGEST_WALK_MS, 200 + way.length * STEP_MS), easing: "ease-in-out" },
    );
  }, [trail]);
  const movable = controls && token.yours;
  const name = shortened(token.name);
  const { prop } = token;
  const marks = [...(fled && !token.out ? [{ label: "Fled", icon: "flee" }] : []), ...marksOf(token)];
  const states = Object.entries({ movable, held, prop, fled, out: token.out, unseen: token.hidden }).filter(
    ([, on]) => on,
  );
  const listeners = controls && {
    role: "group" as const,
    onPointerDown: (event: PointerEvent) => movable && controls.onPress(id, event),
    onClick: (event: MouseEvent) => controls.onChoose(id, event),
    onDblClick: () => controls.onOpen(id),
    onContextMenu: (event: MouseEvent) => {
      event.preventDefault();
      controls.onSelect(id);
    },
    onKeyDown: (event: KeyboardEvent) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      controls.onChoose(id, event);
    },
  };
  const description = [describeToken(token, grid), fled && "fled", acting && "acting", targeted && "target"]
    .filter(Boolean)
    .join(", ");
  return (
    <g
      ref={element}
      class={`token ${states.map(([state]) => state).join(" ")}`}
      style={{ "--side": colour, "--size": Math.sqrt(token.size), transform: placed([x, y], scale) }}
      aria-label={description}
      data-cell={token.at.join(",")}
      {...(listeners || { role: "img" })}
    >
      <title>{description}</title>
      <g transform={prop ? undefined : "translate(0 -6)"}>
        {prop ? (
          <PropBody token={token} />
        ) : (
          <Shape class="token-shadow" radius={acting || selected ? 40 : 35} round={round} />
        )}
        {acting && <Shape class="token-glow" radius={37} round={round} />}
        {prop ? (
          selected && <rect class="token-ring selected" x={-41} y={-41} width={82} height={82} rx={8} />
        ) : (
          <Shape class={`token-ring ${acting ? "acting" : selected ? "selected" : ""}`} radius={37} round={round} />
        )}
        {targeted && <path class="token-reticle under" d={RETICLE} />}
        {targeted && <path class="token-reticle" d={RETICLE} />}
        {!prop && <Shape class="token-body" radius={31} round={round} />}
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
        {!prop && (
          <g class="token-face">
            {token.out ? (
              <Icon icon="out" size={28} at={[0, -2]} />
            ) : (
              !token.portrait && <text y={6}>{initials(token.name)}</text>
            )}
          </g>
        )}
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
        {(!prop || (token.health < 1 && !token.out)) && (
          <g transform={prop ? "translate(0 -62)" : undefined}>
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
          </g>
        )}
        <Marks marks={marks} />
      </g>
      <text class="token-name" y={prop ? 35 : token.size > 1 ? 40 : 46} style={{ "--letters": name.length }}>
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
