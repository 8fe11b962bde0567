import type { ComponentChildren } from "preact";
import { boxAround, CELL, distance, minus, type Point } from "../../board/geometry.ts";
import type { Spots } from "../../board/tokenLayout.ts";
import { Icon } from "../../ui/Icon.tsx";
import type { Beat } from "./beat.ts";
import { harms, type Mark } from "./marks.ts";
import "./Effects.css";

const ROUNDS = [0, 1, 2, 3, 4];
/** How far a shot that misses passes beside its target, and beyond it. */
const WIDE_BY = 52;
const BEYOND = 130;

const star = (points: number, inner: number) =>
  `M${Array.from({ length: points * 2 }, (_, index) => {
    const [angle, radius] = [(Math.PI * index) / points, index % 2 ? inner : index % 4 ? 38 : 50];
    return `${(radius * Math.cos(angle)).toFixed(1)} ${(radius * Math.sin(angle)).toFixed(1)}`;
  }).join("L")}Z`;

/** Each is drawn about its centre, in a square of 100, for a blow that comes from the left. */
const SHAPES = {
  spark: star(8, 15),
  sunburst: star(14, 17),
  muzzle: "M-30 0l22-9 2-17 13 14L50 0 7 12-6 26-8 9z",
  slash: "M-22-48Q46 0-22 48Q16 0-22-48z",
  whoosh: "M-46-14Q0-34 48-16M-36 2Q4-14 42 0M-22 17Q6 7 30 15",
  shield: "M-22-38Q-58 0-22 38",
  clamp: "M-30-30Q0-56 30-30l-9 9M-30-30l9 9M-30 30Q0 56 30 30l-9-9M-30 30l9-9",
  ring: "M-44 0a44 44 0 1 0 88 0a44 44 0 1 0-88 0",
  crosses: "M-38 4h20m-10-10v20M-12-26h26m-13-13v26M20 10h18m-9-9v18",
  arrow: "M-44 0h84m-14-8 16 8-16 8M-44 0l-5-7m5 7-5 7m15-7-5-7m5 7-5 7",
};

function Shape({ shape, look = shape }: { shape: keyof typeof SHAPES; look?: string }) {
  return (
    <div class={`effect effect-${look}`}>
      <svg viewBox="-50 -50 100 100" aria-hidden="true">
        <path d={SHAPES[shape]} />
      </svg>
    </div>
  );
}

const angleOf = ([x, y]: Point) => Math.atan2(y, x);

interface PlaceProps {
  at: Point;
  angle?: number;
  scale?: number;
  length?: number;
  /** Its place in a volley. */
  round?: number;
  class?: string;
  children: ComponentChildren;
}

function Place({ at: [x, y], angle = 0, scale = 1, length = 0, round = 0, class: look = "", children }: PlaceProps) {
  const transform = `translate(${x}px, ${y}px) rotate(${angle}rad) scale(${scale})`;
  return (
    <div
      class={`effect-place ${look}`}
      style={{ transform, "--length": `${length}px`, "--round": round, "--scale": scale }}
    >
      {children}
    </div>
  );
}

/** What passes from the attacker to the target. */
function Missile({ beat: { manner, card, marks }, from, to }: { beat: Beat; from: Point; to: Point }) {
  const apart = distance(from, to);
  const missed = manner !== "area" && marks[0]?.fate === "miss";
  const angle = angleOf(minus(to, from)) - (missed ? Math.atan2(WIDE_BY, apart) : 0);
  const way = { at: from, angle, length: apart + (missed ? BEYOND : 0) };
  if (!apart) return null;
  if (manner === "shot" || manner === "burst") {
    return (manner === "shot" ? [1.5] : ROUNDS).map((round) => (
      <Place
        key={round}
        {...way}
        round={round}
        angle={angle + (manner === "burst" ? (((round * 2) % 5) - 2) * (11 / apart) : 0)}
      >
        <div class="effect effect-tracer" />
        <Shape shape="muzzle" />
      </Place>
    ));
  }
  const weapon = card.move?.weapon;
  return (
    <Place {...way} class={`manner-${manner}`}>
      {manner !== "flight" ? (
        <div class="effect effect-orb" />
      ) : weapon && !/bow|sling|dart|spear|javelin/.test(weapon) ? (
        <div class="effect effect-hurled">
          <Icon icon={weapon} size={54} />
        </div>
      ) : (
        <Shape shape="arrow" />
      )}
    </Place>
  );
}

/** A viewer who is not told where an area fell sees it round those whom it caught. */
function Blast({
  beat: { card, manner },
  from,
  aim,
  caught,
}: {
  beat: Beat;
  from?: Point;
  aim?: Point;
  caught: Point[];
}) {
  const blast = card.move?.blast;
  const look = `manner-${manner}`;
  if (blast && aim && from && blast.shape !== "burst") {
    return (
      <Place at={from} angle={angleOf(minus(aim, from))} length={(blast.size + 0.5) * CELL} class={look}>
        <div class={`effect effect-${blast.shape}`} />
      </Place>
    );
  }
  if (!blast && !caught.length) return null;
  const [left, top, right, bottom] = boxAround(blast && aim ? [aim] : caught, ((blast?.size ?? 0.3) + 0.5) * CELL);
  const across = Math.max(right - left, bottom - top);
  return (
    <Place at={[(left + right) / 2, (top + bottom) / 2]} scale={across / 100} class={look}>
      <div class="effect effect-blast" />
      <Shape shape="ring" look="shock" />
    </Place>
  );
}

function Impact({ mark, beat: { manner, strikes } }: { mark: Mark; beat: Beat }) {
  const { fate } = mark;
  const worked = strikes && (harms(mark) || fate === "touched");
  return (
    <>
      {worked && manner === "strike" && <Shape shape="slash" />}
      {worked && manner === "hold" && <Shape shape="clamp" />}
      {worked && manner === "throw" && <Shape shape="ring" look="dust" />}
      {worked && manner === "escape" && <Shape shape="ring" look="broken" />}
      {fate === "miss" && ["strike", "hold", "throw"].includes(manner) && <Shape shape="whoosh" />}
      {(fate === "stopped" || fate === "soaked") && <Shape shape="shield" />}
      {fate === "helped" && <Shape shape="crosses" />}
      {(fate === "critical" || mark.tags[0] === "Critical") && <Shape shape="sunburst" />}
      {fate === "out" && <Shape shape="ring" look="knell" />}
      {(harms(mark) || fate === "soaked") && <Shape shape="spark" />}
    </>
  );
}

/** All that flies and flashes, in the board's own units. `aim` is where the blow is sent. */
export function Effects({ beat, spots, aim }: { beat: Beat; spots: Spots; aim: Point | undefined }) {
  const { card, manner, marks, strikes } = beat;
  const from = spots.get(card.actor ?? "")?.at;
  const blast = card.move?.blast;
  const flies = blast ? blast.shape === "burst" : ["shot", "burst", "flight", "bolt"].includes(manner);
  const caught = marks.flatMap(({ token }) => spots.get(token) ?? []).map(({ at }) => at);
  return (
    <div class="effects">
      {strikes && flies && from && aim && <Missile beat={beat} from={from} to={aim} />}
      {strikes && (blast || manner === "area") && <Blast beat={beat} from={from} aim={aim} caught={caught} />}
      {marks.map((mark) => {
        const spot = spots.get(mark.token);
        const source = mark.token === card.actor || blast?.shape === "burst" ? aim : from;
        return (
          spot && (
            <Place
              key={mark.token}
              {...spot}
              angle={source && angleOf(minus(spot.at, source))}
              class={`fate-${mark.fate}`}
            >
              <Impact mark={mark} beat={beat} />
            </Place>
          )
        );
      })}
    </div>
  );
}
