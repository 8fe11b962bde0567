import { useMemo } from "preact/hooks";
import { Caught } from "../../board/Area.tsx";
import type { Stage } from "../../board/gesture.ts";
import type { TokenControls } from "../../board/Token.tsx";
import { heldIn, Tokens } from "../../board/Tokens.tsx";
import { playbackOf, tokensAsShown } from "../../store/playback.ts";
import { useTable } from "../../store/table.ts";
import { openSheet } from "../tokens/openSheet.tsx";
import { chooseToken } from "../tokens/selection.ts";
import { tool } from "../tools/currentTool.ts";
import { useDrag } from "./drag.ts";
import { movesByRule } from "./moves.ts";
import { TokenReach, TokenRoute, TokenRouteTag } from "./routes.tsx";

/** The table's tokens, and the route of one that is being moved. A drag draws this layer again, and no other. */
export function TokenLayer({ grid, camera, usable }: Stage & { usable: boolean }) {
  const store = useTable();
  const { drag, press } = useDrag(store, grid, camera);
  const controls = useMemo<TokenControls>(
    () => ({
      onPress: press,
      onChoose: (id, { shiftKey, type }) =>
        chooseToken(store, id, shiftKey || (type === "click" && tool.value === "select") ? "add" : "aim"),
      onSelect: (id) => chooseToken(store, id, "select"),
      onOpen: (id) => openSheet(id),
    }),
    [store, press],
  );
  const tokens = tokensAsShown(store);
  // The turn's ring stays with the attacker until the blow has landed.
  const { combat } = playbackOf(store).unlanded.value[0]?.was ?? store;
  const pick = store.cellPick.value;
  const aimed = store.aimed.value;
  const held = heldIn(drag);
  const mover = pick ? (pick.act.token ?? store.combat?.current) : held.length === 1 ? held[0] : undefined;
  const to = pick?.cursor ?? drag?.cells?.[mover ?? ""];
  const byRule = pick ? pick.act.action === "move" : movesByRule(store, mover ?? "", drag?.freely ?? false);
  const how = byRule ? "walk" : pick ? "aim" : store.isGm ? "place" : "walk";
  return (
    <>
      {mover && byRule && <TokenReach grid={grid} token={mover} />}
      {mover && to && <TokenRoute key={mover} grid={grid} token={mover} to={to} how={how} />}
      <Tokens
        grid={grid}
        tokens={tokens}
        trails={store.trails.value?.filter(({ token }) => tokens[token]?.at === store.tokens[token]?.at)}
        selection={store.selection}
        target={store.target.value}
        acting={combat?.current}
        fled={combat?.order.flatMap(({ token, fled }) => (fled ? token : [])) ?? []}
        drag={drag}
        controls={usable ? controls : undefined}
      >
        {aimed?.area && !aimed.why_not && <Caught grid={grid} area={aimed.area} tokens={store.tokens} />}
        {mover && to && <TokenRouteTag grid={grid} token={mover} to={to} />}
      </Tokens>
    </>
  );
}
