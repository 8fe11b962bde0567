import { Trophy } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { stageOf } from "../../store/stage.ts";
import { useTable } from "../../store/table.ts";
import { Button } from "../../ui/Button.tsx";
import { lazy } from "../../ui/lazy.tsx";
import { reducedMotion } from "../../ui/reducedMotion.ts";
import type { RecapAnswer } from "../../wire.ts";

const RecapScreen = lazy(async () => (await import("./RecapScreen.tsx")).RecapScreen);

/** Long enough for the last blow to play out. */
const AFTER_THE_BLOW = 2600;
/** Nobody is at a spectator's screen to close it. */
const ON_AIR = 40_000;

/** The recap comes up by itself when a fight with blows in it ends, and a button brings it back until the next one. */
export function RecapOffer({ button = true }: { button?: boolean }) {
  const store = useTable();
  const [recap, setRecap] = useState<RecapAnswer | null>(null);
  const ended = store.combat ? undefined : store.log.findLast(({ tone }) => tone === "end" || tone === "begin");
  const verdict = ended?.tone === "end" && store.view.scene?.shown ? ended.id : null;
  const fetchRecap = () => store.ask({ type: "recap" }).catch(() => null);
  useEffect(() => {
    let timer = 0;
    const stop = store.onCard((card, before) => {
      if (card.tone !== "end" || before) return;
      const show = async () => {
        const answer = await fetchRecap();
        if (!answer?.over || !answer.fighters.some(({ attacks }) => attacks)) return;
        setRecap(answer);
        if (store.role === "spectator") timer = setTimeout(() => setRecap(null), ON_AIR);
      };
      clearTimeout(timer);
      timer = setTimeout(show, reducedMotion() ? 0 : AFTER_THE_BLOW);
    });
    return () => {
      stop();
      clearTimeout(timer);
    };
  }, [store]);
  useEffect(() => setRecap(null), [verdict, store.view.scene?.id]);
  if (!verdict || stageOf(store).unlanded.value.length) return null;
  if (recap) return <RecapScreen recap={recap} onClose={() => setRecap(null)} />;
  if (!button || store.log.findLast(({ kind }) => kind === "action" || kind === "note")?.id !== verdict) return null;
  return (
    <Button small icon={Trophy} onClick={async () => setRecap(await fetchRecap())}>
      Recap
    </Button>
  );
}
