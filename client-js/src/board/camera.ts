import { select } from "d3-selection";
import { type ZoomTransform, zoom, zoomIdentity, zoomTransform } from "d3-zoom";
import { reducedMotion } from "../ui/reducedMotion.ts";
import type { Box, Point } from "./geometry.ts";

const GLIDE_MS = 450;
const NEAR_ENOUGH = 0.7;
const RESPITE_MS = 10_000;
const CLOSEST = 3;
const FARTHEST = 0.02;
/** Below this scale, fine detail cannot be seen and is not drawn. */
const AFAR = 0.25;
const REDRAW_MS = 140;

/**
 * Pans and zooms `world` inside `surface`. `frame` marks the part of the window that no panel covers.
 *
 * The world is laid out at the scale `--zoom` and then only shifted and stretched as one layer, which costs the same
 * whatever is on it. It is laid out again, sharp, once a zoom has come to rest.
 */
export class Camera {
  /** Whether a press with the main button or one finger is a tool's, and so does not pan. */
  yields: (event: MouseEvent | TouchEvent) => boolean = () => false;
  private drawnAt = 0;
  private redraw = 0;
  private touchedAt = -Infinity;
  private glide = 0;
  private goal: ZoomTransform | null = null;
  private readonly behaviour = zoom<HTMLElement, unknown>().scaleExtent([FARTHEST, CLOSEST]).clickDistance(5);

  constructor(
    readonly surface: HTMLElement,
    private readonly world: HTMLElement,
    private readonly frame: HTMLElement,
  ) {
    this.behaviour
      .filter((event) => event.type === "wheel" || event.button > 0 || event.touches?.length > 1 || !this.yields(event))
      .on("zoom", ({ sourceEvent }) => {
        this.place(false);
        if (!sourceEvent) return;
        this.touchedAt = performance.now();
        this.stop();
      });
    select(surface).call(this.behaviour).on("dblclick.zoom", null);
  }

  pointOf({ clientX, clientY }: MouseEvent): Point {
    const { left, top } = this.surface.getBoundingClientRect();
    return zoomTransform(this.surface).invert([clientX - left, clientY - top]);
  }

  /** The user has not moved it lately, so it may move by itself. */
  get idle(): boolean {
    return performance.now() - this.touchedAt > RESPITE_MS;
  }

  get scale(): number {
    return zoomTransform(this.surface).k;
  }

  /** The part of the board that is in the frame. */
  get box(): Box {
    const transform = zoomTransform(this.surface);
    const { offsetLeft: x, offsetTop: y, offsetWidth, offsetHeight } = this.frame;
    return [...transform.invert([x, y]), ...transform.invert([x + offsetWidth, y + offsetHeight])];
  }

  /** Pans by a share of the frame. */
  panBy([across, down]: Point): void {
    const [x, y] = this.middle();
    const to: Point = [x + across * this.frame.offsetWidth, y + down * this.frame.offsetHeight];
    this.touchedAt = performance.now();
    this.moveTo(zoomTransform(this.surface).invert(to), this.scale, true);
  }

  /** Brings a box into sight, if it is not. */
  reveal(box: Box): void {
    if (!this.sees(box)) this.show(box, this.scale);
  }

  /** Brings a box into sight by the least pan, so that what lies round it stays in sight too. */
  nudge(box: Box): void {
    if (this.sees(box)) return;
    const [left, top, right, bottom] = box;
    const { offsetWidth, offsetHeight } = this.frame;
    const scale = Math.min(this.scale, offsetWidth / (right - left), offsetHeight / (bottom - top));
    const [x, y] = zoomTransform(this.surface).invert(this.middle());
    const within = (now: number, low: number, high: number, span: number) =>
      Math.min(low + span / scale / 2, Math.max(high - span / scale / 2, now));
    this.moveTo([within(x, left, right, offsetWidth), within(y, top, bottom, offsetHeight)], scale, true);
  }

  zoomBy(factor: number): void {
    const [x, y] = zoomTransform(this.surface).invert(this.middle());
    this.moveTo([x, y], this.scale * factor, true);
  }

  /** Shows all of a box, at no more than the scale `closest`. */
  show([left, top, right, bottom]: Box, closest: number, smoothly = true): void {
    const { offsetWidth, offsetHeight } = this.frame;
    const scale = Math.min(closest, offsetWidth / (right - left), offsetHeight / (bottom - top));
    this.moveTo([(left + right) / 2, (top + bottom) / 2], scale, smoothly);
  }

  /**
   * Shows a box, and as little as it can of the dark beyond `board`. With `leeway`, it stays where it is if it has
   * all of the box but for so wide a rim, and is not much too far away.
   */
  showWithin(
    [left, top, right, bottom]: Box,
    [, , width, height]: Box,
    closest: number,
    smoothly: boolean,
    leeway = 0,
  ): void {
    const { offsetWidth, offsetHeight } = this.frame;
    const box = [Math.max(0, left), Math.max(0, top), Math.min(width, right), Math.min(height, bottom)] as const;
    const scale = Math.min(closest, offsetWidth / (box[2] - box[0]), offsetHeight / (box[3] - box[1]));
    const core: Box = [box[0] + leeway, box[1] + leeway, box[2] - leeway, box[3] - leeway];
    if (leeway && this.willSee(core) && this.destination.scale > scale * NEAR_ENOUGH) return;
    const middle = (low: number, high: number, end: number, pixels: number) => {
      const half = Math.min(end, pixels / scale) / 2;
      return Math.max(half, Math.min(end - half, (low + high) / 2));
    };
    this.moveTo(
      [middle(box[0], box[2], width, offsetWidth), middle(box[1], box[3], height, offsetHeight)],
      scale,
      smoothly,
    );
  }

  /** As `sees`, once any glide is over. */
  willSee(box: Box): boolean {
    return this.sees(box, this.goal ?? undefined);
  }

  /** The frame, the scale and where a point of the board is on the screen, once any glide is over. */
  get destination(): { frame: Box; scale: number; onScreen: (point: Point) => Point } {
    const transform = this.goal ?? zoomTransform(this.surface);
    const { offsetLeft: x, offsetTop: y, offsetWidth, offsetHeight } = this.frame;
    return {
      frame: [x, y, x + offsetWidth, y + offsetHeight],
      scale: transform.k,
      onScreen: (at) => transform.apply(at),
    };
  }

  sees([left, top, right, bottom]: Box, transform = zoomTransform(this.surface)): boolean {
    const { offsetLeft: x, offsetTop: y, offsetWidth, offsetHeight } = this.frame;
    const across = transform.applyX(left) >= x && transform.applyX(right) <= x + offsetWidth;
    return across && transform.applyY(top) >= y && transform.applyY(bottom) <= y + offsetHeight;
  }

  /** Returns the function that stops it. */
  onResize(listener: (size: string) => void): () => void {
    const observer = new ResizeObserver(() => listener(`${this.frame.offsetWidth} ${this.frame.offsetHeight}`));
    observer.observe(this.frame);
    return () => observer.disconnect();
  }

  stop(): void {
    cancelAnimationFrame(this.glide);
    this.goal = null;
  }

  private place(atRest: boolean): void {
    const { x, y, k } = zoomTransform(this.surface);
    clearTimeout(this.redraw);
    if (atRest || k > this.drawnAt * 2.5 || k < this.drawnAt / 2.5) {
      this.drawnAt = k;
      this.world.style.setProperty("--zoom", String(k));
      this.world.classList.toggle("afar", k < AFAR);
    } else if (k !== this.drawnAt) this.redraw = setTimeout(() => this.place(true), REDRAW_MS);
    const whole = (pixels: number) => Math.round(pixels * devicePixelRatio) / devicePixelRatio;
    this.world.style.transform = `translate(${whole(x)}px, ${whole(y)}px) scale(${k / this.drawnAt})`;
  }

  private middle(): Point {
    const { offsetLeft, offsetTop, offsetWidth, offsetHeight } = this.frame;
    return [offsetLeft + offsetWidth / 2, offsetTop + offsetHeight / 2];
  }

  private moveTo([x, y]: Point, scale: number, smoothly: boolean): void {
    this.stop();
    const k = Math.max(FARTHEST, Math.min(CLOSEST, scale));
    const [middleX, middleY] = this.middle();
    const from = zoomTransform(this.surface);
    const instant = !smoothly || reducedMotion();
    const start = performance.now();
    this.goal = zoomIdentity.translate(middleX - x * k, middleY - y * k).scale(k);
    const step = () => {
      const left = instant ? 0 : Math.max(0, 1 - (performance.now() - start) / GLIDE_MS) ** 3;
      const mix = (was: number, goal: number) => goal + (was - goal) * left;
      const now = zoomIdentity
        .translate(mix(from.x, middleX - x * k), mix(from.y, middleY - y * k))
        .scale(mix(from.k, k));
      this.behaviour.transform(select(this.surface), now);
      if (left > 0) this.glide = requestAnimationFrame(step);
    };
    step();
  }
}
