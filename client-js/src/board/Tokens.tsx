import { useMemo, useRef } from "preact/hooks";
import { useDrag } from "../features/table-board/drag.ts";
import { movesByRule } from "../features/table-board/moves.ts";
import { useTable } from "../store/table.ts";
import { reducedMotion } from "../ui/reducedMotion.ts";
import type { Grid } from "../wire.ts";
import { Blows } from "./Blows.tsx";
import { centreOf, footprint, minus, outlineOf, plus } from "./geometry.ts";
import type { Stage } from "./gesture.ts";
import { Holds } from "./Holds.tsx";
import { Reach, Route, RouteTag } from "./Route.tsx";
import { Token } from "./Token.tsx";
import { spotsOf } from "./tokenLayout.ts";

/** A token that has walked out of sight is gone from the view at once. Its likeness walks the part that was seen. */
function Leavers({ grid }: { grid: Grid }) {
  const store = useTable();
  const { tokens } = store;
  const trails = store.trails.value;
  const before = useRef(tokens);
  const leavers = useMemo(() => {
    const known = before.current;
    before.current = tokens;
    if (reducedMotion()) return [];
    return (trails ?? []).flatMap((trail) => {
      const [token, last] = [known[trail.token], trail.cells.at(-1)];
      const spot = token && last && !(trail.token in tokens) && spotsOf(grid, [["", last, token.size]]).get("");
      return spot ? { trail, token, spot } : [];
    });
  }, [tokens, trails]);
  return leavers.map(({ trail, token, spot: { at, scale } }) => (
    // biome-ignore lint/a11y/noAriaHiddenOnFocusable: a passive token takes no focus.
    <g key={`${trail.token} ${at}`} class="token-leaver" aria-hidden="true">
      <Token id={trail.token} token={token} grid={grid} x={at[0]} y={at[1]} scale={scale} trail={trail} passive />
    </g>
  ));
}

/** The tokens and all that moves with them. A drag draws this layer again, and no other. */
export function Tokens({ grid, camera, passive }: Stage & { passive: boolean }) {
  const store = useTable();
  const { drag, press } = useDrag(store, grid, camera);
  const pick = store.cellPick.value;
  // The large go first, so that they hide nobody. A body is drawn small, and over whoever stands on it.
  const tokens = Object.entries(store.tokens).sort(
    ([, one], [, other]) => other.size - one.size || Number(one.out !== null) - Number(other.out !== null),
  );
  const spots = spotsOf(
    grid,
    tokens.map(([id, { at, size, out }]) => [id, (drag?.dropped && drag.cells?.[id]) || at, size, out !== null]),
  );
  const held = drag && !drag.dropped ? drag.tokens : [];
  const lead = store.tokens[drag?.lead ?? ""];
  const shift = drag && lead && minus(drag.point, centreOf(grid, lead.at));
  for (const [id, { at, scale }] of spots)
    if (shift && held.includes(id)) spots.set(id, { at: plus(at, shift), scale: scale * 1.08 });

  const mover = pick ? (pick.act.token ?? store.combat?.current) : held.length === 1 ? held[0] : undefined;
  const to = pick?.cursor ?? drag?.cells?.[mover ?? ""];
  const byRule = pick ? pick.act.action === "move" : movesByRule(store, mover ?? "", drag?.freely ?? false);
  const how = byRule ? "walk" : pick ? "aim" : store.isGm ? "place" : "walk";
  const landing = Object.entries((held.length > 1 && drag?.cells) || {});
  return (
    <>
      {mover && byRule && <Reach grid={grid} token={mover} />}
      {mover && to && <Route key={mover} grid={grid} token={mover} to={to} how={how} />}
      {landing.length > 0 && (
        <g class="board-route">
          <path
            class="board-cursor"
            d={outlineOf(
              grid,
              landing.flatMap(([id, cell]) => footprint(grid, cell, store.tokens[id]?.size ?? 1)),
            )}
          />
        </g>
      )}
      <g>
        {tokens.map(([id, token]) => {
          const spot = spots.get(id);
          // Whoever dragged a token has seen its way already.
          const trail = drag?.tokens.includes(id) ? undefined : store.trails.value?.findLast((way) => way.token === id);
          return (
            spot && (
              <Token
                key={id}
                id={id}
                token={token}
                grid={grid}
                x={spot.at[0]}
                y={spot.at[1]}
                scale={spot.scale}
                held={held.includes(id)}
                trail={trail}
                passive={passive}
                onPress={press}
              />
            )
          );
        })}
      </g>
      <Leavers grid={grid} />
      <Holds spots={spots} />
      {mover && to && <RouteTag grid={grid} token={mover} to={to} />}
      <Blows spots={spots} />
    </>
  );
}
