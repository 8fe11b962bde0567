import { Ban, Dices, Ellipsis, Pencil, Undo2 } from "lucide-preact";
import { useState } from "preact/hooks";
import { useTable } from "../../store/table.ts";
import { useAttempt } from "../../store/useAttempt.ts";
import { useOpenDialog } from "../../store/useOpenDialog.tsx";
import { Button, IconButton } from "../../ui/Button.tsx";
import type { Closable } from "../../ui/Dialog.tsx";
import { Field, ReasonField, TextField } from "../../ui/Field.tsx";
import { Menu, MenuItem, Popover } from "../../ui/Menu.tsx";
import { Problem } from "../../ui/Notices.tsx";
import { Segments } from "../../ui/Segments.tsx";
import { Switch } from "../../ui/Switch.tsx";
import type { CardView, RulingChange, StepView } from "../../wire.ts";
import { Rewind, VetoCard } from "./Rewind.tsx";
import "./CardRulings.css";

type Way = "faces" | "pick" | "modifier";
type Change = Pick<RulingChange, Way | "reroll">;

function waysToChange(step: StepView): [Way, string][] {
  const ways: [Way, string][] = [];
  if (step.faces.length) ways.push(["faces", "Dice"]);
  if (step.picks.length) ways.push(["pick", "Result"]);
  if (step.modifiable) ways.push(["modifier", "Modifier"]);
  return ways;
}

interface StepProps {
  card: CardView;
  step: StepView;
  /** The id of the draft that the card is part of. */
  draft?: string;
}

function StepForm({ card, step, draft, question, onClose }: StepProps & Closable & { question: string }) {
  const store = useTable();
  const { attempt, refusal } = useAttempt();
  const ways = waysToChange(step);
  const [way, setWay] = useState(ways[0]?.[0] ?? "faces");
  const [faces, setFaces] = useState(step.faces.map(String));
  const [pick, setPick] = useState("");
  const [label, setLabel] = useState("");
  const [amount, setAmount] = useState("");
  const [reason, setReason] = useState("");
  const [secret, setSecret] = useState(false);
  const unpublished = draft !== undefined && !store.view.gm?.draft?.amends;
  const rule = async (change: Change) => {
    const command: RulingChange = { type: "ruling.change", question, ...change, reason, secret };
    // If the later play cannot be kept, the draft says why.
    const published = { ...command, card: card.id };
    if (await (draft ? attempt({ ...command, draft }) : attempt({ ...published, keep: true }, published))) onClose();
  };
  const submit = (event: Event) => {
    event.preventDefault();
    if (way === "faces") rule({ faces: faces.map(Number) });
    else rule(way === "pick" ? { pick } : { modifier: { label: label.trim(), value: Number(amount) } });
  };
  return (
    <form class="stack step-ruling" onSubmit={submit}>
      <div>
        <h3>{step.label}</h3>
        <p class="muted small">{[step.dice, step.needs, step.result].filter(Boolean).join(" · ")}</p>
      </div>
      {ways.length > 1 && <Segments label="What to change" options={ways} value={way} onChange={setWay} />}
      {way === "faces" && (
        <div class="row wrap">
          {faces.map((face, index) => (
            <input
              key={index}
              type="number"
              class="step-ruling-die"
              aria-label={`Die ${index + 1}`}
              required
              value={face}
              onFocus={(event) => event.currentTarget.select()}
              onInput={(event) => setFaces(faces.with(index, event.currentTarget.value))}
            />
          ))}
        </div>
      )}
      {way === "pick" && (
        <Field label="Instead">
          <select required value={pick} onChange={(event) => setPick(event.currentTarget.value)}>
            <option value="">Choose…</option>
            {step.picks.map(({ id, label }) => (
              <option key={id} value={id}>
                {label}
              </option>
            ))}
          </select>
        </Field>
      )}
      {way === "modifier" && (
        <div class="step-ruling-modifier">
          <TextField label="Name" placeholder="Slippery floor" value={label} onChange={setLabel} required />
          <Field label="Amount">
            <input
              type="number"
              required
              min={-1000}
              max={1000}
              value={amount}
              onInput={(event) => setAmount(event.currentTarget.value)}
            />
          </Field>
        </div>
      )}
      <ReasonField value={reason} onChange={setReason} />
      {unpublished && (
        <Switch label="Secret" hint="It will look like an ordinary result." checked={secret} onChange={setSecret} />
      )}
      <Problem text={refusal} />
      <div class="row">
        {step.faces.length > 0 && (
          <Button icon={Dices} onClick={() => rule({ reroll: true })}>
            Reroll
          </Button>
        )}
        <Button type="submit" variant="primary" class="step-ruling-apply">
          {draft ? "Apply" : "Preview"}
        </Button>
      </div>
    </form>
  );
}

export function StepRuling(props: StepProps) {
  const { card, step, draft } = props;
  const { question } = step;
  if (!useTable().isGm || !question || !(draft || card.amendable) || !waysToChange(step).length) return null;
  const label = `Change ${step.label}`;
  return (
    <Popover
      label={label}
      side={innerWidth <= 760 ? "top" : draft ? "right" : "left"}
      clear=".card"
      trigger={(trigger) => <IconButton {...trigger} small icon={Pencil} label={label} tip="Change this step" />}
    >
      {(close) => <StepForm {...props} question={question} onClose={close} />}
    </Popover>
  );
}

export function CardMenu({ card, draft }: { card: CardView; draft?: string }) {
  const open = useOpenDialog();
  if (!useTable().isGm || draft || !card.amendable) return null;
  const rewind = (close: () => void) => (
    <Rewind title="Rewind to before this card" point={{ card: card.id }} onClose={close} />
  );
  return (
    <Menu
      label="Rule on this card"
      trigger={(props) => <IconButton {...props} small icon={Ellipsis} label="Rule on this card" />}
    >
      <MenuItem icon={Undo2} onSelect={() => open(rewind)}>
        Rewind to before this…
      </MenuItem>
      <MenuItem icon={Ban} danger onSelect={() => open((close) => <VetoCard card={card.id} onClose={close} />)}>
        Veto…
      </MenuItem>
    </Menu>
  );
}
