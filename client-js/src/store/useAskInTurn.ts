import { useEffect, useState } from "preact/hooks";
import type { AnswerTo } from "../net/answers.ts";
import type { AnyAsk } from "../wire.ts";
import { useTable } from "./table.ts";
import { type Asked, useAsk } from "./useAsk.ts";

/** For a query that follows the pointer: one question at a time, however fast it goes. */
export function useAskInTurn<Ask extends AnyAsk>(ask: Ask | null): Asked<AnswerTo<Ask>> {
  const [latest, setLatest] = useState(ask);
  const asked = useAsk(latest, useTable().revision.value);
  useEffect(() => {
    if (!asked.loading) setLatest(ask);
  }, [asked.loading, JSON.stringify(ask)]);
  return asked;
}
