import { Trophy } from "lucide-preact";
import { sidesRanked } from "../../board/sides.ts";
import { useTable } from "../../store/table.ts";
import { Button } from "../../ui/Button.tsx";
import { Field } from "../../ui/Field.tsx";
import { counted, inWords } from "../../ui/format.ts";
import { Icon } from "../../ui/Icon.tsx";
import type { Bout } from "../../wire.ts";
import "./Bouts.css";

const USUAL_COUNT = 3;
const ENDINGS: Record<Bout["ends"], string> = {
  "first-blood": "A bout to first blood",
  "knock-out": "A bout to a submission or knock-out",
  points: "A bout to a number of points",
  rounds: "A bout of a number of rounds",
};

export function termsOf({ ends, points = USUAL_COUNT, rounds = USUAL_COUNT }: Bout): string {
  if (ends === "points") return `First to ${counted(points, "point")}`;
  if (ends === "rounds") return `Most points in ${counted(rounds, "round")}`;
  return ends === "first-blood" ? "To first blood" : "To a submission or knock-out";
}

/** Makes the combat that is about to start a bout, or with null a real fight. */
export function BoutFields({ bout, onChange }: { bout: Bout | null; onChange: (bout: Bout | null) => void }) {
  const offered = (useTable().rules?.bouts ?? []) as Bout["ends"][];
  const count = bout?.ends === "points" || bout?.ends === "rounds" ? bout.ends : null;
  const choose = (ends: string) => onChange(ends ? { ends: ends as Bout["ends"] } : null);
  if (!offered.length) return null;
  return (
    <div class="bout-fields">
      <Field label="Fought as">
        <select value={bout?.ends ?? ""} onChange={(event) => choose(event.currentTarget.value)}>
          <option value="">A real fight</option>
          {offered.map((ends) => (
            <option key={ends} value={ends}>
              {ENDINGS[ends]}
            </option>
          ))}
        </select>
      </Field>
      {bout && count && (
        <Field key={count} label={inWords(count)}>
          <input
            type="number"
            required
            min={1}
            max={100}
            defaultValue={USUAL_COUNT}
            onInput={(event) => onChange({ ...bout, [count]: event.currentTarget.valueAsNumber })}
          />
        </Field>
      )}
    </div>
  );
}

/** The terms of the bout under way, and its score. */
export function Scoreboard() {
  const { combat, tokens } = useTable();
  if (!combat?.bout) return null;
  const scores = sidesRanked(tokens, combat.scores);
  return (
    <div class="scoreboard">
      <p class="scoreboard-terms">
        <Icon icon={Trophy} size={12} />
        {termsOf(combat.bout)}
      </p>
      {scores.length > 0 && (
        <ul aria-label="Score">
          {scores.map(({ side, figure: points, colour }) => (
            <li key={side} style={{ color: colour }}>
              <span class="truncate">{side}</span> <b>{points}</b>
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}

/** Asks the GM about the wounds of a bout that has ended. */
export function SettleBout() {
  const store = useTable();
  const settle = (wounds: "keep" | "wipe") => () => store.send({ type: "bout.settle", wounds });
  if (!store.isGm || !store.view.gm?.bout_ended) return null;
  return (
    <section class="settle-bout panel" aria-label="After the bout">
      <Icon icon={Trophy} size={22} />
      <div>
        <h2>The bout is over</h2>
        <p class="muted small">Wiping puts its fighters back as they were before it.</p>
      </div>
      <div class="row">
        <Button onClick={settle("keep")}>Keep the wounds</Button>
        <Button variant="primary" onClick={settle("wipe")}>
          Wipe the wounds
        </Button>
      </div>
    </section>
  );
}
