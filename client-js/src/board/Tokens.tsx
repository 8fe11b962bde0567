import type { ComponentChildren } from "preact";
import type { Grid, Trail, View } from "../wire.ts";
import { type Cell, centreOf, footprint, minus, outlineOf, type Point, plus } from "./geometry.ts";
import { Holds } from "./Holds.tsx";
import { sideLook } from "./sides.ts";
import { Token, type TokenControls } from "./Token.tsx";
import { spotsOf } from "./tokenLayout.ts";

export interface Drag {
  /** The one that was pressed. */
  lead: string;
  /** It, and any that are selected with it. */
  tokens: string[];
  /** Where the lead's cell has been carried to. It stays under the pointer even if someone else moves the token. */
  point: Point;
  /** Where each would land; null if any would be off the board. */
  cells: Record<string, Cell> | null;
  freely: boolean;
  /** Let go, and waiting on their cells for the server's word. */
  dropped: boolean;
}

interface Props {
  grid: Grid;
  tokens: View["tokens"];
  /** The ways that tokens walked in the latest update. */
  trails: Trail[] | undefined;
  selection: string[];
  target: string | null;
  /** Whose turn it is. */
  acting: string | null | undefined;
  /** Those who have run from the combat. */
  fled: string[];
  drag: Drag | null;
  /** Keep them the same object from one drawing to the next, or every token is drawn again. */
  controls: TokenControls | undefined;
  /** Drawn over the tokens. */
  children: ComponentChildren;
}

/** The tokens that are in the hand. */
export const heldIn = (drag: Drag | null) => (drag && !drag.dropped ? drag.tokens : []);

/** The tokens and all that moves with them. */
export function Tokens(props: Props) {
  const { grid, tokens, trails, selection, target, acting, fled, drag, controls, children } = props;
  // Objects and the large go first, so that they hide nobody. A body is drawn small, and over whoever stands on it.
  const ordered = Object.entries(tokens)
    .filter(([, { prop }]) => !prop?.carried)
    .sort(
      ([, one], [, other]) =>
        Number(!one.prop) - Number(!other.prop) ||
        other.size - one.size ||
        Number(one.out !== null) - Number(other.out !== null),
    );
  const spots = spotsOf(
    grid,
    ordered.map(([id, token]) => [id, { ...token, at: (drag?.dropped && drag.cells?.[id]) || token.at }]),
  );
  const held = heldIn(drag);
  const lead = tokens[drag?.lead ?? ""];
  const shift = drag && lead && minus(drag.point, centreOf(grid, lead.at));
  for (const [id, { at, scale }] of spots)
    if (shift && held.includes(id)) spots.set(id, { at: plus(at, shift), scale: scale * 1.08 });
  const landing = Object.entries((held.length > 1 && drag?.cells) || {});
  return (
    <>
      {landing.length > 0 && (
        <g class="board-route">
          <path
            class="board-cursor"
            d={outlineOf(
              grid,
              landing.flatMap(([id, cell]) => footprint(grid, cell, tokens[id]?.size ?? 1)),
            )}
          />
        </g>
      )}
      <g>
        {ordered.map(([id, token]) => {
          const spot = spots.get(id);
          // Whoever dragged a token has seen its way already.
          const trail = drag?.tokens.includes(id) ? undefined : trails?.findLast((way) => way.token === id);
          const { colour, round } = sideLook(tokens, token.side);
          return (
            spot && (
              // A blow moves this, and so leaves the token's own placing alone.
              <g key={id} data-token={id}>
                <Token
                  id={id}
                  token={token}
                  grid={grid}
                  x={spot.at[0]}
                  y={spot.at[1]}
                  scale={spot.scale}
                  upright={spot.upright ?? false}
                  colour={colour}
                  round={round}
                  selected={selection.includes(id)}
                  targeted={target === id}
                  acting={acting === id}
                  fled={fled.includes(id)}
                  held={held.includes(id)}
                  trail={trail}
                  controls={controls}
                />
              </g>
            )
          );
        })}
      </g>
      <Holds tokens={tokens} spots={spots} />
      {children}
    </>
  );
}
