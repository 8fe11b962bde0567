import type { Grid, TokenView } from "../wire.ts";
import { type Cell, type Point, tokenCentre } from "./geometry.ts";

export interface Spot {
  at: Point;
  scale: number;
}

export type Spots = Map<string, Spot>;

/**
 * Where each token is drawn. Small fighters that share a cell fan out, and those who are out make way for the others.
 * An object fills its cells, under them all.
 */
export function spotsOf(grid: Grid, tokens: [id: string, token: TokenView][]): Spots {
  const crowds = new Map<string, string[]>();
  const crowdOf = (cell: Cell, out: string | null = null) => `${cell} ${out !== null}`;
  for (const [id, { at: cell, size, out, prop }] of tokens)
    if (size === 1 && !prop) crowds.set(crowdOf(cell, out), [...(crowds.get(crowdOf(cell, out)) ?? []), id]);
  return new Map(
    tokens.map(([id, { at: cell, size, out, prop }]) => {
      const [x, y] = tokenCentre(grid, cell, size);
      if (prop) return [id, { at: [x, y], scale: size * (grid.kind === "square" ? 1.18 : 0.95) }];
      if (size > 1) return [id, { at: [x, y], scale: size * (grid.kind === "square" ? 1.15 : 1.05) }];
      const crowd = (crowds.get(crowdOf(cell, out)) ?? []).toSorted();
      const place = crowd.indexOf(id);
      if (out && crowds.has(crowdOf(cell))) return [id, { at: [x - 36, y + 14 - 26 * place], scale: 0.4 }];
      if (crowd.length === 1) return [id, { at: [x, y], scale: 1 }];
      const angle = Math.PI * (1.22 + (2 * place) / crowd.length);
      const scale = Math.max(0.4, 0.88 - crowd.length * 0.09);
      return [id, { at: [x + 32 * Math.cos(angle), y + 36 * Math.sin(angle)], scale }];
    }),
  );
}
