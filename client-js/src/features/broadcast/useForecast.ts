import { useEffect, useRef, useState } from "preact/hooks";
import { useTable } from "../../store/table.ts";
import { useAsk } from "../../store/useAsk.ts";
import type { ForecastAnswer } from "../../wire.ts";

/** One question at a time, and none in the middle of a blow. Null while the GM shows no chance of victory. */
export function useForecast(wanted: boolean): ForecastAnswer | null {
  const store = useTable();
  const on = wanted && store.table.forecast && store.combat !== null;
  const [revision, midBlow] = [store.revision.value, store.log.at(-1)?.tone === "pending"];
  const [asked, setAsked] = useState(revision);
  const { answer, loading } = useAsk(on ? { type: "forecast" } : null, asked);
  useEffect(() => {
    if (!loading && !midBlow) setAsked(revision);
  }, [loading, midBlow, revision]);
  // The answer that is kept while a new one comes may be of the last combat.
  const fresh = useRef(false);
  fresh.current = on && (fresh.current || !loading);
  return fresh.current ? answer : null;
}
