import { useEffect } from "preact/hooks";
import { speaker } from "../../store/sound.ts";
import type { TableStore } from "../../store/table.ts";

function chime(pitches: number[]): void {
  const output = speaker();
  if (!output) return;
  const audio = output.context;
  for (const [index, frequency] of pitches.entries()) {
    const start = audio.currentTime + index * 0.11;
    const tone = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain
      .setValueAtTime(0, start)
      .linearRampToValueAtTime(0.12, start + 0.01)
      .exponentialRampToValueAtTime(0.001, start + 0.45);
    tone.connect(volume).connect(output);
    tone.start(start);
    tone.stop(start + 0.5);
  }
}

/** Marks the tab's title and sounds a chime when the table begins to wait for this viewer. */
export function useAttention(store: TableStore): void {
  const { waiting, prompt, combat, table } = store.view;
  const [claim] = Object.values((store.isGm && store.view.gm?.claims) || {});
  const duty = store.plays && waiting?.yours ? (prompt ? "Your answer" : "Your turn") : null;
  const call = claim ? `${claim.name} is waiting` : duty;
  useEffect(() => {
    if (!store.readOnly) document.title = `${call ? `● ${call} · ` : ""}${table.name} · Fracas`;
  }, [call, table.name]);
  useEffect(() => {
    if (duty) chime(prompt ? [880, 660, 880] : [587, 880]);
  }, [duty, prompt?.id, combat?.turn]);
  useEffect(() => {
    if (claim) chime([784, 622]);
  }, [claim?.code]);
}
