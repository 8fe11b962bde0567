import type { Box, Point } from "../../board/geometry.ts";

/** All in pixels of the screen. */
interface Surroundings {
  frame: Box;
  /** What a callout should leave in sight, each with how much it matters. */
  obstacles: [Box, weight: number][];
}

interface Subject {
  centre: Point;
  radius: number;
  /** The other fighter, from whom it had best stand away. */
  other: Point | undefined;
}

export interface Placement {
  across: "left" | "middle" | "right";
  down: "above" | "beside" | "below";
  /** How far it is pushed to the right, to keep it inside the frame. */
  slide: number;
  box: Box;
}

/** The frame keeps well clear of the panels above it, so a callout may stand out of it a little. */
const SLACK = 36;
/** Under a token there is its name to clear. */
const UNDER = 1.2;
const OUT_OF_FRAME = 6;
/** Each with what counts against it, where hiding a whole token counts about 3. */
const PLACES = [
  ["middle", "above", 0],
  ["left", "above", 0.03],
  ["right", "above", 0.03],
  ["middle", "below", 0.08],
  ["left", "below", 0.11],
  ["right", "below", 0.11],
  ["left", "beside", 0.32],
  ["right", "beside", 0.32],
] as const;

function overlap(a: Box, b: Box): number {
  const along = (low: 0 | 1, high: 2 | 3) => Math.max(0, Math.min(a[high], b[high]) - Math.max(a[low], b[low]));
  return along(0, 2) * along(1, 3);
}

/** The place round a token where a callout of this size hides least. Callouts.css draws it there. */
export function place([width, height]: Point, subject: Subject, { frame, obstacles }: Surroundings): Placement {
  const { centre, radius, other } = subject;
  const [x, y] = centre;
  const inSight = overlap([x - radius, y - radius, x + radius, y + radius], frame) > 0;
  const roomy: Box = [frame[0], Math.max(0, frame[1] - SLACK), frame[2], frame[3]];
  const options = PLACES.map(([across, down, against]) => {
    const edge = down === "beside" ? -radius : radius;
    const start = x + { left: edge - width, middle: -width / 2, right: -edge }[across];
    const top = y + { above: -radius - height, beside: -height / 2, below: radius * UNDER }[down];
    // A token that is itself out of sight takes its callout with it.
    const slides = inSight && down !== "beside";
    const slide = slides ? Math.max(0, frame[0] - start) - Math.max(0, start + width - frame[2]) : 0;
    const box: Box = [start + slide, top, start + slide + width, top + height];
    const hides = obstacles.reduce((sum, [obstacle, weight]) => sum + weight * overlap(box, obstacle), 0);
    const lost = inSight ? width * height - overlap(box, roomy) : 0;
    const bearing = ([toX, toY]: Point) => Math.atan2(toY - y, toX - x);
    const towards = other ? Math.cos(bearing([start + width / 2, top + height / 2]) - bearing(other)) : 0;
    return { across, down, slide, box, cost: (hides + OUT_OF_FRAME * lost) / radius ** 2 + towards / 3 + against };
  });
  return options.reduce((best, each) => (each.cost < best.cost ? each : best));
}
