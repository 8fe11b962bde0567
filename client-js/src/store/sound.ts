import { signal } from "@preact/signals";
import { forBrowser } from "./browserStorage.ts";

export const muted = signal(forBrowser.get("muted") !== null);
let output: GainNode | undefined;

export function toggleMuted(): void {
  muted.value = !muted.value;
  forBrowser.set("muted", muted.value ? "yes" : null);
  // A blow's sounds are all scheduled as it begins.
  if (output) output.gain.value = Number(!muted.value);
}

/** A browser allows sound only after the user has done something on the page. OBS allows it at once. */
export function allowSound(): void {
  if (output || muted.peek()) return;
  output = new GainNode(new AudioContext());
  output.connect(output.context.destination);
}

for (const gesture of ["click", "keydown"]) addEventListener(gesture, allowSound);

/** What to connect a sound to. Null while there is to be none. */
export function speaker(): AudioNode | null {
  if (!output || muted.peek()) return null;
  (output.context as AudioContext).resume();
  return output;
}
