import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { signed } from "../ui/format.ts";
import { Icon } from "../ui/Icon.tsx";
import { pictureAddress } from "../ui/pictures.ts";
import { reducedMotion } from "../ui/reducedMotion.ts";
import type { Grid, TokenView, Trail } from "../wire.ts";
import { type Badge, badgesOf, describeToken, healthColour, iconForOut, initials } from "./describeToken.ts";
import { type Point, tokenCentre } from "./geometry.ts";
import { ObjectBody } from "./ObjectBody.tsx";
import "./Token.css";

const LONGEST_NAME = 13;
const STEP_MS = 130;
const LONGEST_WALK_MS = 1400;
const BADGE_PLACES: Point[] = [
  [28, -25],
  [37, -4],
  [-28, -25],
  [-37, -4],
];
const RETICLE = "M-44-28v-10q0-6 6-6h10M28-44h10q6 0 6 6v10M44 18v10q0 6-6 6M-38 34q-6 0-6-6v-10";

/** A number at the end stays, as it is all that tells "Goblin slinger 2" from the others. */
function shortened(name: string, most: number): string {
  if ([...name].length <= most) return name;
  const number = name.match(/ \d{1,3}$/)?.[0] ?? "";
  const kept = [...name].slice(0, Math.max(1, most - 1 - number.length));
  return `${kept.join("").trimEnd()}…${number.trim()}`;
}

/** In a crowded cell a name is cut shorter, since its letters do not shrink with the token. */
function labelOf(name: string, scale: number): string {
  if (scale < 0.45) return initials(name);
  return shortened(name, scale < 0.6 ? 7 : scale < 0.8 ? 9 : LONGEST_NAME);
}

/** Why someone is out, where their health was. A token too small for words has the icon alone. */
function Fallen({ why, small }: { why: string; small: boolean }) {
  const words = shortened(why, 14);
  const width = 14 + 6.4 * words.length;
  return (
    <>
      <g class="token-badge" transform={`translate(${small ? "24 -20) scale(1.5" : BADGE_PLACES[0]})`}>
        <circle r={11} />
        <Icon icon={iconForOut(why)} size={15} at={[0, 0]} />
      </g>
      {!small && (
        <g class="token-why">
          <rect x={-width / 2} y={20} width={width} height={16} rx={8} />
          <text y={32}>{words}</text>
        </g>
      )}
    </>
  );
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
function Badges({ badges, places }: { badges: Badge[]; places: Point[] }) {
  return places.map((place, index) => {
    const badge = badges[index];
    const more = index === places.length - 1 && badges.length > places.length;
    return (
      badge && (
        <g
          key={badge.label}
          class={`token-badge ${badge.secret && !more ? "secret" : ""}`}
          transform={`translate(${place})`}
        >
          <circle r={11} />
          {more ? <text y={4}>+{badges.length - index}</text> : <Icon icon={badge.icon} size={14} at={[0, 0]} />}
          {!more && badge.rounds && (
            <text class="token-rounds" x={Math.sign(place[0]) * 10} y={-5}>
              {badge.rounds}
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
  /** Of an object: it lies down the board. */
  upright: boolean;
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

/** Drawn again only when one of its properties changes, so that a drag draws only the tokens that it moves. */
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
  upright,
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
  const name = labelOf(token.name, selected || targeted || acting ? 1 : scale);
  const { prop } = token;
  const badges = [
    ...(fled && !token.out ? [{ label: "Fled", icon: "flee" }] : []),
    ...badgesOf(token.out ? { ...token, posture: "standing" } : token),
  ];
  // Rows of hexes lie closer than rows of squares, and the next row would cover the name.
  const tight = grid.kind.startsWith("hex-rows") && token.size === 1;
  const chosen = selected || targeted;
  const states = Object.entries({
    movable,
    held,
    object: prop,
    fled,
    chosen,
    out: token.out,
    unseen: token.hidden,
  }).filter(([, on]) => on);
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
      style={{
        "--side": colour,
        "--size": Math.sqrt(token.size),
        "--shrunk": Math.min(1, scale * 1.2),
        transform: placed([x, y], scale),
      }}
      aria-label={description}
      data-cell={token.at.join(",")}
      {...(listeners || { role: "img" })}
    >
      <title>{description}</title>
      <g transform={prop ? undefined : tight ? "translate(0 -8) scale(.9)" : "translate(0 -6)"}>
        {prop ? (
          <ObjectBody token={token} upright={upright} />
        ) : (
          <Shape class="token-shadow" radius={acting || selected ? 42 : 36} round={round} />
        )}
        {acting && <Shape class="token-glow" radius={39} round={round} />}
        {prop ? (
          selected && <rect class="token-ring selected" x={-41} y={-41} width={82} height={82} rx={8} />
        ) : (
          <Shape class={`token-ring ${acting ? "acting" : selected ? "selected" : ""}`} radius={38.5} round={round} />
        )}
        {targeted && <path class="token-reticle under" d={RETICLE} />}
        {targeted && <path class="token-reticle" d={RETICLE} />}
        {!prop && <Shape class="token-body" radius={33} round={round} />}
        {!prop && <Shape class="token-well" radius={29.5} round={round} />}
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
        {acting && <path class="token-pointer" d="M-9-45h18l-9 12z" />}
        {!prop && !token.portrait && (
          <g class="token-face">
            {token.icon ? (
              <Icon icon={token.icon} size={46} at={[0, -1.5]} />
            ) : (
              <text y={7}>{initials(token.name)}</text>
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
        {!token.out && (!prop || token.health < 1) && (
          <g transform={prop ? "translate(0 -62)" : undefined}>
            <rect class="token-trough" x={-26} y={26} width={52} height={9} rx={4.5} />
            <rect
              class="token-health"
              x={-24}
              y={28}
              width={48}
              style={{ transform: `scaleX(${token.health})` }}
              height={5}
              rx={2.5}
              fill={healthColour(token.health)}
            />
          </g>
        )}
        <Badges badges={badges} places={BADGE_PLACES.slice(token.out ? 1 : 0)} />
        {token.out && !prop && <Fallen why={token.out} small={scale < 0.8} />}
      </g>
      <text
        class="token-name"
        y={prop ? 35 : token.size > 1 ? 41 : tight ? 39 : 47}
        style={{ "--letters": name.length }}
      >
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
