import { Info, MapPin, Play } from "lucide-preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { sideLook } from "../../board/sides.ts";
import type { Refusal } from "../../net/connection.ts";
import { useTable } from "../../store/table.ts";
import { Button } from "../../ui/Button.tsx";
import { type Closable, Dialog } from "../../ui/Dialog.tsx";
import { Field } from "../../ui/Field.tsx";
import { counted, percent } from "../../ui/format.ts";
import { Gauge } from "../../ui/Gauge.tsx";
import { Icon } from "../../ui/Icon.tsx";
import { Problem } from "../../ui/Notices.tsx";
import type { Fate, Rate, Share, Simulation } from "../../wire.ts";
import { Avatar } from "../tokens/Avatar.tsx";
import { absentParty } from "../tokens/party.ts";
import { bringOn } from "../tokens/selection.ts";
import "./Simulator.css";

const SIZES = [200, 1000, 5000, 20_000];
const MOST_BARS = 40;
const MOST_INJURIES = 5;

const interval = ({ low, high }: Rate) =>
  `${(Math.floor(low * 1000) / 10).toFixed(1)}–${(Math.ceil(high * 1000) / 10).toFixed(1)}%`;

function Win({ label, rate, fill }: { label: string; rate: Rate; fill: string }) {
  return (
    <li>
      <div class="row">
        <strong>{percent(rate.rate)}</strong>
        <span class="grow truncate">{label}</span>
        <span class="muted small">{interval(rate)}</span>
      </div>
      <Gauge share={rate.rate} fill={fill}>
        <i style={{ left: `${rate.low * 100}%`, right: `${100 - rate.high * 100}%` }} />
      </Gauge>
    </li>
  );
}

/** The length that a given share of the fights did not go beyond. */
function quantile(lengths: Simulation["lengths"], share: number): number {
  let left = share * lengths.reduce((sum, [, count]) => sum + count, 0);
  for (const [rounds, count] of lengths) {
    left -= count;
    if (left <= 0) return rounds;
  }
  return 0;
}

function Lengths({ simulation }: { simulation: Simulation }) {
  const lengths = simulation.lengths.toSorted(([a], [b]) => a - b);
  const noun = simulation.round_name.toLowerCase();
  const [first, median] = [Math.min(1, lengths[0]?.[0] ?? 1), quantile(lengths, 0.5)];
  // The longest hundredth goes into the last bar, so that one freak fight does not flatten the rest.
  const last = Math.max(quantile(lengths, 0.99), first + 5);
  const width = Math.ceil((last - first + 1) / MOST_BARS);
  const count = Math.ceil((last - first + 1) / width);
  const bars = Array.from({ length: count }, (_, index) => {
    const from = first + index * width;
    const to = index === count - 1 ? Infinity : from + width - 1;
    const fights = lengths.reduce((sum, [rounds, times]) => sum + (rounds >= from && rounds <= to ? times : 0), 0);
    return { from, to, fights, label: to === Infinity ? `${from}+` : to > from ? `${from}–${to}` : `${from}` };
  });
  const tallest = Math.max(1, ...bars.map(({ fights }) => fights));
  const labelEvery = Math.ceil(count / 10);
  const summary = `Half are over within ${counted(median, noun)}, and nine in ten within ${quantile(lengths, 0.9)}.`;
  return (
    <section class="stack">
      <h3 class="eyebrow">How long it lasts</h3>
      <div class="lengths" role="img" aria-label={`Plot of fight lengths. ${summary}`}>
        {bars.map(({ from, to, fights, label }, index) => (
          <div key={from} title={`${label}: ${counted(fights, "fight")}`}>
            <i
              class={from <= median && median <= to ? "median" : ""}
              style={{ height: `${(100 * fights) / tallest}%` }}
            />
            {(count - 1 - index) % labelEvery === 0 && <span>{index === count - 1 ? label : from}</span>}
          </div>
        ))}
      </div>
      <p class="muted small">{summary}</p>
    </section>
  );
}

function Shares({ title, shares }: { title: string; shares: Share[] }) {
  if (!shares.length) return null;
  return (
    <div>
      <h4 class="eyebrow">{title}</h4>
      <ul class="fate-shares">
        {shares.map(({ label, share }) => (
          <li key={label}>
            <span>{label}</span>
            <Gauge share={Math.min(1, share)} fill="var(--faint)" />
            <span>{percent(share)}</span>
          </li>
        ))}
      </ul>
    </div>
  );
}

function Fighter({ fate }: { fate: Fate }) {
  const store = useTable();
  const [token, name] = [store.tokens[fate.token], store.nameOf(fate.token)];
  return (
    <li class="fate stack" aria-label={name}>
      <div>
        <h3 class="row">
          {token && <Avatar token={token} size={26} />}
          {name}
        </h3>
        <p class="muted small">
          Out in <strong>{percent(fate.out.rate)}</strong> ({interval(fate.out)}) and left with{" "}
          <strong>{percent(fate.health)}</strong> health on average.
        </p>
      </div>
      <Shares title="How it ends" shares={fate.endings} />
      <Shares title="Typical injuries" shares={fate.injuries.slice(0, MOST_INJURIES)} />
    </li>
  );
}

function Outcome({ simulation }: { simulation: Simulation }) {
  const { tokens } = useTable();
  const wins = Object.entries(simulation.wins).sort(([, a], [, b]) => b.rate - a.rate);
  return (
    <div class="simulation">
      <section class="stack">
        <h3 class="eyebrow">Who wins</h3>
        <ul class="wins stack" aria-label="Win rates">
          {wins.map(([side, rate]) => (
            <Win key={side} label={side} rate={rate} fill={sideLook(tokens, side).colour} />
          ))}
          {simulation.draws.count > 0 && <Win label="Nobody" rate={simulation.draws} fill="var(--faint)" />}
        </ul>
        <p class="muted small">
          {counted(simulation.fights, "fight")} with seed {simulation.seed}. The ranges are 95% confidence intervals.
        </p>
      </section>
      {simulation.draws.rate > 0.5 ? (
        <p class="advice">
          <Icon icon={Info} />
          Most fights never came to an end. Are the sides walled apart? Autoplay opens no doors.
        </p>
      ) : (
        <Lengths simulation={simulation} />
      )}
      <ul class="fates">
        {simulation.fates.map((fate) => (
          <Fighter key={fate.token} fate={fate} />
        ))}
      </ul>
    </div>
  );
}

export function Simulator({ onClose }: Closable) {
  const store = useTable();
  const [fights, setFights] = useState(1000);
  const [seed, setSeed] = useState("1");
  const [progress, setProgress] = useState<{ done: number; total: number } | null>(null);
  const [simulation, setSimulation] = useState<Simulation | null>(null);
  const [error, setError] = useState<string | null>(null);
  // A new run ends the one before it, which the server then refuses.
  const latest = useRef(0);
  const run = () => {
    setProgress({ done: 0, total: fights });
    setError(null);
    const mine = ++latest.current;
    store
      .ask({ type: "simulate", fights, seed: Number(seed) }, (done, total) => setProgress({ done, total }))
      .then(setSimulation, ({ message }: Refusal) => mine === latest.current && setError(message))
      .finally(() => mine === latest.current && setProgress(null));
  };
  useEffect(run, []);
  const absent = store.view.scene?.shown ? [] : absentParty(store);
  const placeParty = async () => {
    if (await bringOn(store, { type: "fighter.place", fighters: absent })) run();
  };
  const footer = (
    <div class="simulator-form">
      <Field label="Fights">
        <select value={fights} onChange={(event) => setFights(Number(event.currentTarget.value))}>
          {SIZES.map((size) => (
            <option key={size} value={size}>
              {size.toLocaleString()}
            </option>
          ))}
        </select>
      </Field>
      <Field label="Seed">
        <input
          type="number"
          required
          min={0}
          max={Number.MAX_SAFE_INTEGER}
          value={seed}
          onInput={(event) => setSeed(event.currentTarget.value)}
        />
      </Field>
      <Button type="submit" variant="primary" icon={Play}>
        Run again
      </Button>
    </div>
  );
  return (
    <Dialog title="How deadly is this?" size="large" onClose={onClose} onSubmit={run} footer={footer}>
      <div class="stack">
        <p class="muted">
          {store.combat ? "The combat as it stands" : "A fight of everyone on this scene"}, played to its end many times
          with everyone on autoplay.
        </p>
        <Problem text={error} />
        {absent.length > 0 && (
          <div class="row wrap">
            <Button icon={MapPin} onClick={placeParty}>
              Place the party here
            </Button>
            <span class="muted small">Their players see nothing until you show the scene.</span>
          </div>
        )}
        {progress && (
          <label class="simulator-progress muted small">
            <progress value={progress.done} max={progress.total} />
            {progress.done.toLocaleString()} of {counted(progress.total, "fight")}
          </label>
        )}
        {simulation && <Outcome simulation={simulation} />}
      </div>
    </Dialog>
  );
}
