import { ChevronDown } from "lucide-preact";
import { useTable } from "../../store/table.ts";
import { Icon } from "../../ui/Icon.tsx";
import type { CardView, FormulaRoll, StepView } from "../../wire.ts";
import { Mods } from "../odds/Odds.tsx";
import { openReference } from "../reference/open.ts";
import { ORIGINS } from "../reference/origins.tsx";
import { StepRuling } from "../rulings/CardRulings.tsx";
import "./Steps.css";

const MARKS = { exploded: "!", success: "✓", failure: "✗", clamped: "→", dropped: "", rerolled: "↻" };

function Step({ card, step, draft }: { card: CardView; step: StepView; draft?: string }) {
  const store = useTable();
  const { label, result, dice, faces, total, mods, needs, origin, ref } = step;
  return (
    <li class="step">
      <div class="grow">
        <p class="step-head">
          <span class="muted">
            {label}{" "}
            {ref && store.connection ? (
              <button
                type="button"
                class="step-origin"
                title={`${ORIGINS[origin]}. Open the rule.`}
                aria-label={`Open the rule for ${label}: ${origin}`}
                onClick={() => openReference(ref)}
              >
                {origin}
              </button>
            ) : (
              <span class="step-origin" title={ORIGINS[origin]}>
                {origin}
              </span>
            )}
          </span>
          <b>{result}</b>
        </p>
        <p class="step-roll">
          {dice && <span>{dice}</span>}
          {faces.map((face, index) => (
            <span key={index} class="die">
              {face}
            </span>
          ))}
          {total !== null && (faces.length !== 1 || total !== faces[0]) && <b>= {total}</b>}
          {step.comes_to !== null && <b>comes to {step.comes_to}</b>}
          {needs && <span>{needs}</span>}
          {step.physical && <span class="badge">Physical dice</span>}
          {step.ruled && (
            <span class="badge accent">
              <Icon icon="gavel" size={11} />
              Ruled
            </span>
          )}
        </p>
        <Mods mods={mods} />
        {step.partial && <p class="step-roll">Some modifiers are known only to the GM.</p>}
      </div>
      {store.isGm && <StepRuling card={card} step={step} draft={draft} />}
    </li>
  );
}

export function Steps({ card, steps, draft }: { card: CardView; steps: StepView[]; draft?: string }) {
  if (!steps.length) return null;
  return (
    <ol class="card-steps">
      {steps.map((step, index) => (
        <Step key={index} card={card} step={step} draft={draft} />
      ))}
    </ol>
  );
}

/** The sentence that leads a card or a row, and unfolds its steps. With none, `open` is undefined. */
export function Headline({
  text,
  open,
  onToggle,
}: {
  text: string;
  open?: boolean;
  onToggle: (open: boolean) => void;
}) {
  if (open === undefined) return <p class="card-text">{text}</p>;
  return (
    <button type="button" class="card-text" aria-expanded={open} onClick={() => onToggle(!open)}>
      <span class="grow">{text}</span>
      <Icon icon={ChevronDown} size={14} />
    </button>
  );
}

export function Formula({ roll }: { roll: FormulaRoll }) {
  const { formula, flavour, terms, working, total, verdict } = roll;
  return (
    <div class="formula">
      <div class="grow">
        <p>
          <code>{formula}</code> <span class="muted">{flavour}</span>
        </p>
        {terms.map(({ notation, label, dice }, term) => (
          <p key={term} class="step-roll">
            {(terms.length > 1 || label) && <span>{notation}</span>}
            {dice.map(({ face, value, counted, marks }, index) => (
              <span key={index} class={`die ${counted ? "" : "uncounted"}`} title={marks.join(", ")}>
                {face}
                {marks.map((mark) => MARKS[mark]).join("")}
                {marks.includes("clamped") && value}
              </span>
            ))}
          </p>
        ))}
        {working !== String(total) && <p class="step-roll">{working}</p>}
      </div>
      <b class="formula-total">{verdict ?? Number(total.toFixed(2))}</b>
    </div>
  );
}
