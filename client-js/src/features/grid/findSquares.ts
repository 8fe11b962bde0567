import type { Point } from "../../board/geometry.ts";
import { both, type Lattice } from "./lattice.ts";

const LONGEST_SIDE = 2000;
/** In pixels of the scaled picture. It is above 16, the size of a JPEG's blocks. */
const SMALLEST_CELL = 18;
/** Of 255 levels. One bold wall must count for no more than a faint line that runs as far. */
const BOLDEST = 16;
/** In standard deviations, across and down together. With so many sizes tried, some always fit a little by chance. */
const CONVINCING = 10;

/** How much each column of pixels, and each row, looks like a ruled line. */
function lineStrengths({ data, width, height }: ImageData): [Float64Array, Float64Array] {
  const [columns, rows] = [new Float64Array(width), new Float64Array(height)];
  const green = (x: number, y: number) => data[(y * width + x) * 4 + 1] as number;
  for (let y = 2; y < height - 2; y++) {
    for (let x = 2; x < width - 2; x++) {
      const ridge = (a: number, b: number) => {
        const here = green(x, y);
        return Math.min(BOLDEST, Math.max(0, Math.min(a, b) - here, here - Math.max(a, b)));
      };
      (columns[x] as number) += ridge(green(x - 2, y), green(x + 2, y));
      (rows[y] as number) += ridge(green(x, y - 2), green(x, y + 2));
    }
  }
  return [standardised(columns), standardised(rows)];
}

/** Each value against its neighbours, in standard deviations. The outermost two were not measured. */
function standardised(values: Float64Array): Float64Array {
  const inner = (at: number) => values[Math.max(2, Math.min(values.length - 3, at))] as number;
  const peaks = values.map((_, at) => inner(at) - (inner(at - 5) + inner(at + 5)) / 2);
  const deviation = Math.sqrt(peaks.reduce((sum, peak) => sum + peak * peak, 0) / peaks.length) || 1;
  return peaks.map((peak) => peak / deviation);
}

/** Where evenly spaced lines fit best, and how well. */
function comb(strengths: Float64Array, spacing: number): { first: number; score: number } {
  const best = { first: 0, score: 0 };
  for (let first = 0; first < spacing; first++) {
    let sum = 0;
    for (let at = first + 0.5; at < strengths.length; at += spacing) sum += strengths[at | 0] as number;
    const score = sum / Math.sqrt(strengths.length / spacing);
    if (score > best.score) Object.assign(best, { first, score });
  }
  return best;
}

/** The squares that are ruled on a picture, or null if none stand out. */
export async function findSquares(address: string, pixels: Point): Promise<Lattice | null> {
  const image = new Image();
  image.src = address;
  await image.decode();
  const scale = Math.min(1, LONGEST_SIDE / Math.max(...pixels));
  const [width, height] = both((axis) => Math.ceil(pixels[axis] * scale));
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  context.imageSmoothingQuality = "high";
  context.drawImage(image, 0, 0, pixels[0] * scale, pixels[1] * scale);
  const [columns, rows] = lineStrengths(context.getImageData(0, 0, width, height));
  let best: Lattice | null = null;
  let bar = CONVINCING;
  // Each step moves the farthest line by half a pixel.
  for (let size = SMALLEST_CELL; size < Math.min(width, height) / 3; size *= 1 + 0.5 / Math.max(width, height)) {
    const [across, down] = [comb(columns, size), comb(rows, size)];
    if (across.score + down.score <= bar) continue;
    bar = across.score + down.score;
    best = { cell: [size / scale, size / scale], origin: [(across.first + 0.5) / scale, (down.first + 0.5) / scale] };
  }
  return best;
}
