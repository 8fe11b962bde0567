import { useState } from "preact/hooks";
import type { AnswerTo } from "../net/answers.ts";
import { showRefusal } from "../net/connection.ts";
import type { AskHistory, AskRulings } from "../wire.ts";
import { useTable } from "./table.ts";
import { useAsk } from "./useAsk.ts";

/** The newest page of a query, kept up to date, and the older ones that were asked for since it last changed. */
export function usePages<Ask extends AskHistory | AskRulings>(first: Ask, again: unknown) {
  const store = useTable();
  const { answer, error } = useAsk(first, again);
  const [loaded, setLoaded] = useState<AnswerTo<Ask>[]>([]);
  const pages = !answer ? [] : loaded[0] === answer ? loaded : [answer];
  const older = (before: Ask["before"]) =>
    store.ask({ ...first, before }).then((page) => setLoaded([...pages, page]), showRefusal);
  return { pages, error, older };
}
