import type { Grid, TokenView } from "../wire.ts";
import { type Cell, footprint, type Point, plus, tokenCentre } from "./geometry.ts";

export interface Spot {
  at: Point;
  scale: number;
  /** Of an object: it is one of a line of its kind that runs down the board. */
  upright?: boolean;
}

export type Spots = Map<string, Spot>;

const byName = new Intl.Collator("en", { numeric: true }).compare;

/** Where one of so many in a cell goes, from its middle. Two stand aslant, and more in rows. */
function inCrowd(place: number, count: number): Spot {
  if (count === 1) return { at: [0, 0], scale: 1 };
  if (count === 2) return { at: place ? [24, 16] : [-24, -20], scale: 0.59 };
  const across = Math.ceil(Math.sqrt(count));
  const [row, rows, pitch] = [Math.floor(place / across), Math.ceil(count / across), 100 / across];
  const inRow = Math.min(across, count - row * across);
  const at: Point = [((place % across) - (inRow - 1) / 2) * pitch, (row - (rows - 1) / 2) * pitch];
  return { at, scale: 1.04 / across };
}

/**
 * Where each token is drawn. Small fighters who share a cell each have a part of it, and those who are out make way
 * for one who stands over them. An object fills its cells, under them all.
 */
export function spotsOf(grid: Grid, tokens: [id: string, token: TokenView][]): Spots {
  const crowds = new Map<string, [id: string, token: TokenView][]>();
  const objects = new Set<string>();
  /** The middle of the large fighter who stands on each of these cells. */
  const bestridden = new Map<string, Point>();
  for (const [id, token] of tokens)
    if (token.prop) objects.add(`${token.at} ${token.prop.icon}`);
    else if (token.size === 1) crowds.set(String(token.at), [...(crowds.get(String(token.at)) ?? []), [id, token]]);
    else if (!token.out)
      for (const cell of footprint(grid, token.at, token.size))
        bestridden.set(String(cell), tokenCentre(grid, token.at, token.size));
  return new Map(
    tokens.map(([id, { at: cell, size, out, prop }]): [string, Spot] => {
      const at = tokenCentre(grid, cell, size);
      if (prop) {
        const beside = (...steps: Cell[]) => steps.some((step) => objects.has(`${plus(cell, step)} ${prop.icon}`));
        const upright = beside([0, 1], [0, -1]) && !beside([1, 0], [-1, 0]);
        return [id, { at, scale: size * (grid.kind === "square" ? 1.18 : 1.02), upright }];
      }
      if (size > 1) return [id, { at, scale: size * (grid.kind === "square" ? 1.15 : 1.05) }];
      const crowd = (crowds.get(String(cell)) ?? []).sort(
        ([one, a], [other, b]) => byName(a.name, b.name) || byName(one, other),
      );
      const giant = out && crowd.length === 1 && bestridden.get(String(cell));
      if (giant) return [id, { at: plus(at, [at[0] > giant[0] ? 30 : -30, at[1] > giant[1] ? 26 : -26]), scale: 0.5 }];
      const overOne = crowd.length === 2 && crowd.filter(([, each]) => each.out).length === 1;
      const spot: Spot = !overOne
        ? inCrowd(
            crowd.findIndex(([each]) => each === id),
            crowd.length,
          )
        : out
          ? { at: [-30, -26], scale: 0.5 }
          : { at: [10, 8], scale: 0.84 };
      return [id, { at: plus(at, spot.at), scale: spot.scale }];
    }),
  );
}
