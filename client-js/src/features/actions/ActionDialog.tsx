import { Plus } from "lucide-preact";
import { useRef, useState } from "preact/hooks";
import { useTable } from "../../store/table.ts";
import { useAsk } from "../../store/useAsk.ts";
import { useAttempt } from "../../store/useAttempt.ts";
import { Button, IconButton } from "../../ui/Button.tsx";
import { type Closable, Dialog } from "../../ui/Dialog.tsx";
import { ReasonField } from "../../ui/Field.tsx";
import { percent, sentence } from "../../ui/format.ts";
import { Problem } from "../../ui/Notices.tsx";
import { Switch } from "../../ui/Switch.tsx";
import type { ActionView, Adjustment, CombatAct, RollPreview } from "../../wire.ts";
import { SchemaControl, SchemaForm } from "../forms/SchemaForm.tsx";
import { propertiesOf } from "../forms/schema.ts";
import { Odds } from "../odds/Odds.tsx";
import { barOf, openOptions } from "./layout.ts";
import { needsAiming, perform } from "./perform.ts";
import "./ActionDialog.css";

const AMOUNT = { type: "integer", minimum: -1000, maximum: 1000 };

interface RollProps {
  roll: RollPreview;
  adjustments: Adjustment[];
  onChange: (adjustments: Adjustment[]) => void;
}

/** One roll's modifiers, for the GM to change or add to. */
function RollModifiers({ roll, adjustments, onChange }: RollProps) {
  const [name, setName] = useState("");
  const values = new Map([...roll.mods, ...adjustments].map(({ label, value }) => [label, value]));
  const set = (label: string, value: number) =>
    onChange([...adjustments.filter((other) => other.label !== label), { label, value }]);
  const add = () => {
    if (name.trim()) set(name.trim(), values.get(name.trim()) ?? 1);
    setName("");
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    add();
  };
  return (
    <fieldset class="roll-modifiers">
      <legend>
        <b>{roll.label}</b> <span class="muted">{[roll.dice, roll.needs].filter(Boolean).join(" · ")}</span>
      </legend>
      {[...values].map(([label, value]) => (
        <div key={label}>
          <span class="grow">{label}</span>
          <SchemaControl
            schema={AMOUNT}
            label={label}
            value={value}
            onChange={(next) => set(label, Math.trunc(next as number))}
          />
        </div>
      ))}
      <div>
        <input
          type="text"
          maxLength={80}
          aria-label={`New modifier for ${roll.label}`}
          placeholder="Name a new modifier"
          value={name}
          onInput={(event) => setName(event.currentTarget.value)}
          onKeyDown={onKeyDown}
        />
        <IconButton icon={Plus} label="Add modifier" disabled={!name.trim()} onClick={add} />
      </div>
    </fieldset>
  );
}

/** An action's options, with odds that follow them. */
export function ActionDialog({ action, onClose }: Closable & { action: ActionView }) {
  const store = useTable();
  const [act, setAct] = useState<CombatAct>(action.do);
  const [reason, setReason] = useState("");
  const { attempt, refusal } = useAttempt();
  const asked = useAsk({ type: "odds", do: act }, store.revision.value);
  // While a half-typed value is refused, the last odds stay, and with them the field being typed in.
  const known = useRef(action);
  known.current = asked.answer ?? known.current;
  const { odds, label, icon } = known.current;
  const why_not = barOf(known.current);
  const change = (changes: Partial<CombatAct>) => setAct({ ...act, ...changes });
  const submit = async () => {
    const whole = act.ruling ? { ...act, reason } : act;
    if (needsAiming(known.current) || act.action === "yield") perform(store, known.current, whole);
    else if (!(await attempt(whole))) return;
    onClose();
  };
  const options = openOptions(action);
  const situation = store.isGm && propertiesOf(store.rules?.situation ?? null).length > 0 && store.rules?.situation;
  const footer = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button type="submit" variant="primary" icon={icon} disabled={why_not !== null && !act.ruling}>
        {label}
        {odds && ` · ${percent(odds.chance)}`}
      </Button>
    </>
  );
  const title = `${label}: ${[act.token, (action.needs_target || action.aim === "ally") && act.target].flatMap((id) => (id ? store.nameOf(id) : [])).join(" → ")}`;
  return (
    <Dialog title={title} size={store.isGm ? "large" : "medium"} onClose={onClose} onSubmit={submit} footer={footer}>
      <div class="action-form">
        <div class="stack">
          <p class="muted">{known.current.summary}</p>
          {options && (
            <SchemaForm
              schema={options}
              unset="Automatic"
              value={act.options ?? {}}
              onChange={(next) => change({ options: next })}
            />
          )}
          {store.isGm && (
            <div>
              <Switch
                label="Review this action"
                hint="See the result before anyone else does."
                checked={act.review ?? false}
                onChange={(review) => change({ review })}
              />
              <Switch
                label="Do it anyway, by ruling"
                hint="Also out of turn or out of reach."
                checked={act.ruling ?? false}
                onChange={(ruling) => change({ ruling })}
              />
            </div>
          )}
          {act.ruling && <ReasonField value={reason} onChange={setReason} />}
          {situation && (
            <>
              <h3 class="eyebrow">Situation</h3>
              <SchemaForm
                schema={situation}
                unset="Automatic"
                value={act.situation ?? {}}
                onChange={(next) => change({ situation: next })}
              />
            </>
          )}
        </div>
        <div class="stack action-outlook" aria-live="polite">
          <Problem text={refusal ?? asked.error ?? (why_not && sentence(why_not))} />
          {odds && <Odds odds={odds} meaning="to succeed" rolls={!store.isGm} />}
          {store.isGm &&
            odds?.rolls.map((roll) => (
              <RollModifiers
                key={roll.question}
                roll={roll}
                adjustments={act.modifiers?.[roll.question] ?? []}
                onChange={(adjustments) => change({ modifiers: { ...act.modifiers, [roll.question]: adjustments } })}
              />
            ))}
          {!odds && !why_not && <p class="muted small">This takes no roll.</p>}
        </div>
      </div>
    </Dialog>
  );
}
