import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { forBrowser } from "../../store/browserStorage.ts";
import type { TableStore } from "../../store/table.ts";

export const muted = signal(forBrowser.get("muted") !== null);
let audio: AudioContext | undefined;

export function toggleMuted(): void {
  muted.value = !muted.value;
  forBrowser.set("muted", muted.value ? "yes" : null);
}

// A browser allows sound only after the user has done something on the page.
for (const gesture of ["click", "keydown"]) {
  addEventListener(gesture, () => {
    if (!muted.peek()) audio ??= new AudioContext();
  });
}

function chime(pitches: number[]): void {
  if (!audio || muted.peek()) return;
  audio.resume();
  for (const [index, frequency] of pitches.entries()) {
    const start = audio.currentTime + index * 0.11;
    const tone = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain
      .setValueAtTime(0, start)
      .linearRampToValueAtTime(0.12, start + 0.01)
      .exponentialRampToValueAtTime(0.001, start + 0.45);
    tone.connect(volume).connect(audio.destination);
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
