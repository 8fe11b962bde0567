import { type Beat, TUMBLE_MS } from "./beat.ts";
import type { Fate, Manner } from "./marks.ts";

/** A tone, or noise through a filter, that glides between two pitches as it dies away. Times are in milliseconds. */
type Voice = [kind: Wave | Filter, from: number, to: number, lasts: number, level: number, after?: number];
type Wave = "sine" | "triangle" | "square" | "sawtooth";
type Filter = "lowpass" | "bandpass" | "highpass";

const VOLUME = 0.12;
const LONGEST_NOISE_S = 1;

const crack = (after: number): Voice[] => [
  ["highpass", 2400, 700, 90, 0.8, after],
  ["triangle", 210, 55, 110, 0.7, after],
];
const notes = (pitches: number[], gap: number, lasts: number, level: number, after = 0): Voice[] =>
  pitches.map((pitch, index) => ["triangle", pitch, pitch, lasts, level, after + index * gap]);

const DICE: Voice[] = [0, 110, 250, 370, TUMBLE_MS - 30].map((after, bounce) => {
  const pitch = 2300 + ((bounce * 3) % 5) * 330;
  return ["bandpass", pitch, pitch, 28, 1.3 - bounce * 0.15, after];
});

/** Timed from the moment at which the blow lands. */
const MOVES: Record<Manner, Voice[]> = {
  strike: [["bandpass", 500, 1700, 150, 0.5, -140]],
  shot: crack(-90),
  burst: [-200, -130, -60, 10, 80].flatMap(crack),
  flight: [
    ["triangle", 330, 190, 120, 0.4, -220],
    ["bandpass", 3600, 1900, 220, 0.5, -200],
  ],
  throw: [
    ["bandpass", 250, 900, 260, 0.7, -120],
    ["lowpass", 420, 80, 320, 1.6, 330],
    ["sine", 85, 38, 300, 0.9, 330],
  ],
  hold: [
    ["bandpass", 900, 500, 90, 0.7, -40],
    ["bandpass", 700, 380, 120, 0.7, 70],
    ["sawtooth", 70, 105, 320, 0.12, 40],
  ],
  escape: [
    ["bandpass", 500, 900, 80, 0.6, -160],
    ["bandpass", 700, 2600, 180, 0.6, -40],
  ],
  bolt: [
    ["sawtooth", 260, 1300, 240, 0.12, -220],
    ["sine", 1500, 2400, 200, 0.15, -160],
  ],
  area: [
    ["lowpass", 1500, 60, 850, 1.6],
    ["sine", 75, 30, 650, 0.9],
  ],
  aid: [["sine", 392, 523, 220, 0.2, -200]],
};

const THUD: Voice[] = [
  ["sine", 150, 50, 190, 1],
  ["lowpass", 1500, 250, 110, 1],
];
const FATES: Record<Fate, Voice[]> = {
  miss: [["bandpass", 2200, 420, 300, 0.8]],
  stopped: [
    ["square", 620, 590, 90, 0.14],
    ["sine", 1660, 1640, 260, 0.25],
    ["highpass", 3200, 3200, 40, 0.5],
  ],
  soaked: [
    ["triangle", 250, 190, 120, 0.6],
    ["bandpass", 900, 800, 60, 0.7],
  ],
  touched: [["sine", 190, 120, 120, 0.5]],
  helped: notes([523, 659, 784], 80, 380, 0.25),
  hit: THUD,
  critical: [...THUD, ["highpass", 4200, 1400, 200, 0.6], ...notes([988, 1319], 70, 480, 0.28, 30)],
  // A fall, and then a ringside bell.
  out: [
    ...THUD,
    ["sine", 110, 28, 620, 0.9, 120],
    ["sine", 830, 826, 950, 0.26, 380],
    ["sine", 2080, 2070, 600, 0.1, 380],
  ],
};
const WORST_FIRST: Fate[] = ["out", "critical", "hit", "soaked", "stopped", "touched", "helped", "miss"];

export const FANFARE = notes([392, 523, 659, 784], 110, 600, 0.3);

const hisses = new WeakMap<BaseAudioContext, AudioBuffer>();

function hiss(context: BaseAudioContext): AudioBuffer {
  let buffer = hisses.get(context);
  if (!buffer) {
    buffer = context.createBuffer(1, context.sampleRate * LONGEST_NOISE_S, context.sampleRate);
    buffer.copyToChannel(
      Float32Array.from({ length: buffer.length }, () => Math.random() * 2 - 1),
      0,
    );
    hisses.set(context, buffer);
  }
  return buffer;
}

/** `at` is so many milliseconds from now. */
export function play(speaker: AudioNode, voices: Voice[], at = 0, rate = 1): void {
  const { context } = speaker;
  // What is scheduled on a context that the browser has not let run would all sound at once when it does.
  if (context.state !== "running") return;
  for (const [kind, from, to, lasts, level, after = 0] of voices) {
    const start = context.currentTime + Math.max(0, at + after / rate) / 1000;
    const end = start + lasts / 1000;
    const noisy = kind.endsWith("pass");
    const shaper = noisy
      ? new BiquadFilterNode(context, { type: kind as Filter })
      : new OscillatorNode(context, { type: kind as Wave });
    const source =
      shaper instanceof OscillatorNode ? shaper : new AudioBufferSourceNode(context, { buffer: hiss(context) });
    if (noisy) source.connect(shaper);
    shaper.frequency.setValueAtTime(from, start).exponentialRampToValueAtTime(to, end);
    const volume = new GainNode(context, { gain: 0 });
    volume.gain
      .setValueAtTime(0, start)
      .linearRampToValueAtTime(level * VOLUME, start + 0.006)
      .exponentialRampToValueAtTime(0.0005, end);
    shaper.connect(volume).connect(speaker);
    source.start(start);
    source.stop(end);
  }
}

/** With `still`, nothing moves, so there is no waiting for dice. */
export function sound(
  speaker: AudioNode,
  { rolls, marks, manner, strikes, impact }: Beat,
  rate: number,
  still: boolean,
) {
  const landing = still ? 0 : impact / rate;
  for (const { fresh, late, thrown } of still ? [] : rolls)
    if (fresh && !late) play(speaker, DICE, thrown / rate, rate);
  const worst = WORST_FIRST.find((fate) => marks.some((mark) => mark.fate === fate));
  const foiled = (worst === "miss" || worst === "stopped") && (manner === "throw" || manner === "hold");
  if (strikes) play(speaker, MOVES[foiled ? "strike" : manner], landing, rate);
  if (worst) play(speaker, FATES[worst], landing, rate);
}
