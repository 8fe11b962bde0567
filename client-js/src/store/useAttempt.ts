import { useState } from "preact/hooks";
import type { Refusal } from "../net/connection.ts";
import type { AnyDo } from "../wire.ts";
import { useTable } from "./table.ts";

/** Sends commands from a form that shows its own refusal, and so keeps what was typed. */
export function useAttempt() {
  const store = useTable();
  const [busy, setBusy] = useState(false);
  const [refusal, setRefusal] = useState<string | null>(null);
  /** `lesser` is sent if the command is past a limit. */
  const attempt = async (command: AnyDo, lesser?: AnyDo): Promise<boolean> => {
    if (busy) return false;
    setBusy(true);
    const sent = store
      .attempt(command)
      .catch((refusal: Refusal) =>
        lesser && refusal.code === "limit" ? store.attempt(lesser) : Promise.reject(refusal),
      );
    const problem = await sent.then(
      () => null,
      ({ message }: Refusal) => message,
    );
    setRefusal(problem);
    setBusy(false);
    return problem === null;
  };
  return { attempt, busy, refusal, setRefusal };
}
