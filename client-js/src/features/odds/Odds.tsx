import { inWords, percent, signed } from "../../ui/format.ts";
import type { ModView, OddsView, Share } from "../../wire.ts";
import { ORIGINS } from "../reference/origins.tsx";
import "./Odds.css";

const MOST_BARS = 7;
const MOST_LABELS = 8;

export function Mods({ mods }: { mods: ModView[] }) {
  if (!mods.length) return null;
  return (
    <ul class="mods">
      {mods.map(({ label, value, origin }, index) => (
        <li key={index} title={ORIGINS[origin]}>
          {label} <b>{signed(value)}</b>
        </li>
      ))}
    </ul>
  );
}

/** With `apart`, each share is a chance of its own, and is drawn against certainty rather than the likeliest. */
function Bars({ title, shares, apart }: { title: string; shares: Share[]; apart?: boolean }) {
  if (!shares.length) return null;
  const ranked = shares.toSorted((a, b) => b.share - a.share);
  const most = (!apart && ranked[0]?.share) || 1;
  return (
    <figure class="odds-bars">
      <figcaption class="eyebrow">{title}</figcaption>
      {ranked.slice(0, MOST_BARS).map(({ label, share }) => (
        <p key={label} style={{ "--share": `${(share / most) * 100}%` }}>
          <span class="truncate grow">{inWords(label)}</span>
          {percent(share)}
        </p>
      ))}
      {ranked.length > MOST_BARS && <small class="muted">and {ranked.length - MOST_BARS} rarer</small>}
    </figure>
  );
}

/** Points of damage make a histogram. Named results are listed. */
function Damage({ shares }: { shares: Share[] }) {
  if (shares.every(({ label }) => label === "0")) return null;
  if (shares.length < 3 || shares.some(({ label }) => !/^\d+$/.test(label)))
    return <Bars title="Damage" shares={shares} />;
  const ordered = shares.toSorted((a, b) => Number(a.label) - Number(b.label));
  const most = Math.max(...shares.map(({ share }) => share));
  const mean = shares.reduce((sum, { label, share }) => sum + Number(label) * share, 0);
  const every = Math.ceil(shares.length / MOST_LABELS);
  return (
    <figure>
      <figcaption class="eyebrow">Damage</figcaption>
      <div class="odds-columns" role="img" aria-label={`From ${ordered[0]?.label} to ${ordered.at(-1)?.label}`}>
        {ordered.map(({ label, share }, index) => (
          <span key={label} style={{ height: `${(share / most) * 100}%` }}>
            {index % every === 0 && <small>{label}</small>}
          </span>
        ))}
      </div>
      <small class="muted">{mean.toFixed(1)} on average</small>
    </figure>
  );
}

/** Why a chance is what it is, and what follows. `rolls` is off where the caller shows them itself. */
export function Odds({ odds, meaning, rolls = true }: { odds: OddsView; meaning: string; rolls?: boolean }) {
  const follows = odds.location.length + odds.damage.length + odds.effects.length > 0;
  return (
    <div class="odds">
      <p class="odds-chance">
        <b>{percent(odds.chance)}</b> {meaning}
      </p>
      {odds.against && (
        <p class="muted">
          Against their best defence, {odds.against}.
          {odds.undefended !== null && ` ${percent(odds.undefended)} if they do not use it.`}
        </p>
      )}
      {odds.unknown && (
        <p class="muted">
          {meaning === "to succeed"
            ? "Defence unknown: this supposes an average foe who makes none."
            : "Skill unknown: this supposes an average foe."}
        </p>
      )}
      {rolls &&
        odds.rolls.map(({ question, label, dice, needs, mods }) => (
          <div key={question}>
            <p>
              <b>{label}</b> <span class="muted">{[dice, needs].filter(Boolean).join(" · ")}</span>
            </p>
            <Mods mods={mods} />
          </div>
        ))}
      {follows && (
        <div class="odds-charts">
          <Bars title="Location" shares={odds.location} />
          <div class="odds">
            <Damage shares={odds.damage} />
            <Bars title="If it lands" shares={odds.effects} apart />
          </div>
        </div>
      )}
    </div>
  );
}
