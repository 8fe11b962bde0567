import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { type Cell, sameCell } from "../../board/geometry.ts";
import { Reach, Route, RouteTag } from "../../board/Route.tsx";
import { useTable } from "../../store/table.ts";
import { useAsk } from "../../store/useAsk.ts";
import { useAskInTurn } from "../../store/useAskInTurn.ts";
import { sentence } from "../../ui/format.ts";
import type { Grid } from "../../wire.ts";

const NO_NOTE = { words: "", refused: false };
/** What the route on the board costs, or why it cannot be taken. */
export const routeNote = signal(NO_NOTE);

/** Asks the server where a token may move on its turn. */
export function TokenReach({ grid, token }: { grid: Grid; token: string }) {
  const store = useTable();
  const cells = useAsk({ type: "reach", token }, store.revision.value).answer?.cells;
  return <Reach grid={grid} at={store.tokens[token]?.at} cells={cells} />;
}

interface Props {
  grid: Grid;
  token: string;
  to: Cell;
  /** `walk` is bound by walls and allowance, `place` is the GM's hand, and `aim` picks a cell for another action. */
  how: "walk" | "place" | "aim";
}

/** Asks the server for a token's path to a cell. */
export function TokenRoute({ grid, token, to, how }: Props) {
  const { at = to, size = 1 } = useTable().tokens[token] ?? {};
  const walks = how !== "aim" && !sameCell(at, to);
  const { answer } = useAskInTurn(walks ? { type: "path", token, to } : null);
  const path = walks ? answer : null;
  const whyNot = how === "walk" && path?.why_not;
  const refused = Boolean(whyNot);
  const allowance = (how === "walk" ? path?.allowance : null) ?? Infinity;
  const words = sentence([path?.label, whyNot].filter(Boolean).join(" · "));
  useEffect(() => {
    routeNote.value = { words, refused };
    return () => {
      routeNote.value = NO_NOTE;
    };
  }, [words]);
  return <Route grid={grid} from={at} to={to} size={size} path={path} allowance={allowance} refused={refused} />;
}

export function TokenRouteTag({ grid, token, to }: Omit<Props, "how">) {
  return <RouteTag grid={grid} to={to} size={useTable().tokens[token]?.size ?? 1} {...routeNote.value} />;
}
