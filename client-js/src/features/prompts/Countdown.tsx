import { Timer } from "lucide-preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { useTable } from "../../store/table.ts";
import { Icon } from "../../ui/Icon.tsx";

export function Countdown() {
  const store = useTable();
  const deadline = store.view.waiting?.deadline ?? null;
  const [, tick] = useState(0);
  const byTheClock = () => ((deadline ?? 0) - store.now()) / 1000 + store.behind;
  // The clock can be set back, and the page's own stopwatch stands still while a phone sleeps.
  const ends = useMemo(() => performance.now() / 1000 + byTheClock(), [deadline, store.behind]);
  useEffect(() => {
    if (deadline === null) return;
    const timer = setInterval(() => tick(Date.now()), 250);
    return () => clearInterval(timer);
  }, [deadline]);
  if (deadline === null) return null;
  return (
    <span class="badge accent" role="timer">
      <Icon icon={Timer} size={12} />
      {Math.max(0, Math.ceil(Math.min(byTheClock(), ends - performance.now() / 1000)))} s
    </span>
  );
}
