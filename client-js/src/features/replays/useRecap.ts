import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { playbackOf } from "../../store/playback.ts";
import { useTable } from "../../store/table.ts";
import { reducedMotion } from "../../ui/reducedMotion.ts";
import type { RecapAnswer } from "../../wire.ts";

/** Long enough for the last blow to play out. */
const AFTER_THE_BLOW_MS = 2600;
/** Nobody is at a display, or at a spectator's screen on a stream, to close it. */
const UNATTENDED_MS = 40_000;

/**
 * A recap that comes up by itself when a fight with blows in it ends, and goes with an undo, a new combat or a new
 * scene. `verdict` is the id of the card that ended the fight, once its last blow has landed.
 */
export function useRecap() {
  const store = useTable();
  const [recap, setRecap] = useState<RecapAnswer | null>(null);
  const ended = store.combat ? undefined : store.log.findLast(({ tone }) => tone === "end" || tone === "begin");
  const verdict = ended?.tone === "end" && store.view.scene?.shown ? ended.id : null;
  const fetchRecap = () => store.ask({ type: "recap" }).catch(() => null);
  const close = () => setRecap(null);
  useEffect(() => {
    let timer = 0;
    const stop = store.onCard((card, before) => {
      if (card.tone !== "end" || before) return;
      const show = async () => {
        const answer = await fetchRecap();
        if (!answer?.over || !answer.fighters.some(({ attacks }) => attacks)) return;
        setRecap(answer);
        if (store.role === "spectator") timer = setTimeout(close, UNATTENDED_MS);
      };
      clearTimeout(timer);
      timer = setTimeout(show, reducedMotion() ? 0 : AFTER_THE_BLOW_MS);
    });
    return () => {
      stop();
      clearTimeout(timer);
    };
  }, [store]);
  // At once: after the next frame, it could close the recap that this verdict has just brought.
  useLayoutEffect(close, [verdict, store.view.scene?.id]);
  const due = verdict !== null && !playbackOf(store).unlanded.value.length;
  return {
    verdict: due ? verdict : null,
    recap: due ? recap : null,
    open: async () => setRecap(await fetchRecap()),
    close,
  };
}
