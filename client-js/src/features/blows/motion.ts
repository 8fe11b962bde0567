import { distance, minus, type Point } from "../../board/geometry.ts";
import type { Spots } from "../../board/tokenLayout.ts";
import type { Beat } from "./beat.ts";
import { type Fate, harms, type Manner } from "./marks.ts";

/** So long after the impact, a token is so far along the line of the blow and across it, turned and scaled. */
type Pose = [after: number, along: number, across?: number, turn?: number, scale?: number];

const RECOIL: Pose[] = [
  [-100, 4],
  [-60, -14],
  [160, 0],
];
const LOB: Pose[] = [
  [-300, -12, 0, -10],
  [-200, 16, 0, 8],
  [80, 0],
];
const CAST: Pose[] = [
  [-280, 0, 0, 0, 1.14],
  [-180, 10, 0, 0, 1],
  [60, 0],
];
const ATTACKS: Record<Manner, Pose[]> = {
  strike: [
    [-130, -16, 0, -8],
    [0, 42, 0, 6, 1.08],
    [70, 38, 0, 6, 1.05],
    [320, 0],
  ],
  shot: RECOIL,
  burst: [
    [-210, 4],
    [-170, -10],
    [-130, -3],
    [-90, -12],
    [-50, -4],
    [-10, -13],
    [40, -5],
    [90, -14],
    [280, 0],
  ],
  flight: LOB,
  area: LOB,
  bolt: CAST,
  aid: CAST,
  throw: [
    [-160, -10],
    [-40, 36],
    [160, 22, 0, -28, 1.08],
    [340, 26, 0, 14],
    [560, 0],
  ],
  hold: [
    [-140, -10],
    [0, 34],
    [130, 26, 6, 7],
    [260, 32, -6, -7],
    [390, 26, 4, 4],
    [620, 0],
  ],
  escape: [
    [-300, 0, 7, 10],
    [-200, 0, -7, -10],
    [-100, 4, 6, 8],
    [40, -26, 0, 0, 1.08],
    [360, 0],
  ],
};
/** The blow waits for a defence. */
const THREAT: Pose[] = [
  [-120, -14, 0, -8],
  [40, 14],
  [320, 0],
];

const REACTIONS: Record<Fate, Pose[]> = {
  miss: [
    [-110, 0],
    [0, 10, 26, 12],
    [160, 10, 26, 12],
    [400, 0],
  ],
  stopped: [
    [-110, 0],
    [0, -12, 0, 0, 1.06],
    [90, 3],
    [260, 0],
  ],
  soaked: [
    [0, 0],
    [50, 6],
    [200, 0],
  ],
  touched: [
    [0, 0],
    [70, 10],
    [260, 0],
  ],
  helped: [
    [0, 0],
    [180, 0, 0, 0, 1.12],
    [460, 0],
  ],
  hit: [
    [0, 0],
    [60, 22, 0, 10, 0.94],
    [170, 10, 0, -4],
    [380, 0],
  ],
  critical: [
    [0, 0],
    [60, 38, 0, 22, 0.88],
    [150, 28, 7, -10],
    [230, 20, -6, 8],
    [520, 0],
  ],
  out: [
    [0, 0],
    [90, 36, 0, 25, 1.1],
    [380, 28, 0, 80, 0.82],
    [560, 20, 0, 72, 0.86],
    [900, 0],
  ],
};
const THROWN: Pose[] = [
  [-40, 0],
  [150, -14, -34, 170, 1.45],
  [330, 18, 0, 360, 0.88],
  [430, 12, 0, 360, 1.04],
  [600, 0, 0, 360],
];
const SEIZED: Pose[] = [
  [0, 0],
  [130, -12, 6, 7],
  [260, -6, -6, -7],
  [390, -12, 4, 4],
  [620, 0],
];

/** Moves the tokens of a blow, which are the elements under `world` with a `data-token`. */
export function actOut(world: Element, beat: Beat, spots: Spots, aim: Point | undefined, rate: number): Animation[] {
  const { card, manner, marks, strikes, impact } = beat;
  const from = spots.get(card.actor ?? "")?.at;
  const move = (token: string, poses: Pose[], way: Point | undefined, windsUp: boolean): Animation[] => {
    const [element, spot] = [world.querySelector(`[data-token="${CSS.escape(token)}"]`), spots.get(token)];
    if (!element || !spot) return [];
    const length = way ? distance(way, [0, 0]) : 0;
    const [dx, dy] = way && length ? [way[0] / length, way[1] / length] : [0, 1];
    const [x, y] = spot.at;
    const start = windsUp ? 0 : impact + (poses[0] as Pose)[0];
    const duration = impact + (poses.at(-1) as Pose)[0] - start;
    const reach = Math.min(1, spot.scale);
    const frames = [...(windsUp ? [[-impact, 0] as Pose] : []), ...poses].map(
      ([after, along, across = 0, turn = 0, scale = 1]) => {
        const [toX, toY] = [x + (dx * along - dy * across) * reach, y + (dy * along + dx * across) * reach];
        const turned = `rotate(${dx < 0 ? -turn : turn}deg) scale(${scale})`;
        return {
          offset: (impact + after - start) / duration,
          easing: "ease-in-out",
          transform: `translate(${toX}px, ${toY}px) ${turned} translate(${-x}px, ${-y}px)`,
        };
      },
    );
    return [element.animate(frames, { delay: start / rate, duration: duration / rate })];
  };
  const worked = marks.some((mark) => mark.token !== card.actor && (harms(mark) || mark.fate === "touched"));
  const gripping = manner === "throw" || manner === "hold";
  const attack = strikes ? ATTACKS[gripping && !worked ? "strike" : manner] : THREAT;
  const moves = card.actor && (strikes || card.tone === "pending");
  return [
    ...(moves ? move(card.actor as string, attack, from && aim && minus(aim, from), true) : []),
    ...marks.flatMap((mark) => {
      const at = spots.get(mark.token)?.at;
      const own = mark.token === card.actor;
      if (!at || (own && !harms(mark))) return [];
      const source = own || manner === "area" ? aim : from;
      const gripped = gripping && worked && !own && (manner === "throw" ? THROWN : mark.fate !== "out" && SEIZED);
      return move(mark.token, gripped || REACTIONS[mark.fate], source && minus(at, source), false);
    }),
  ];
}
