import { Dices, Lightbulb, X } from "lucide-preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { useTable } from "../../store/table.ts";
import { useOpenDialog } from "../../store/useOpenDialog.tsx";
import { Button, IconButton } from "../../ui/Button.tsx";
import type { Closable } from "../../ui/Dialog.tsx";
import { Field, TextField } from "../../ui/Field.tsx";
import { Icon } from "../../ui/Icon.tsx";
import { Segments } from "../../ui/Segments.tsx";
import { toast } from "../../ui/Toasts.tsx";
import type { RequestView } from "../../wire.ts";
import { CommandDialog } from "../forms/CommandDialog.tsx";
import "./Requests.css";

interface ProseProps {
  label: string;
  placeholder: string;
  value: string;
  onChange: (value: string) => void;
}

function Prose({ label, onChange, ...rest }: ProseProps) {
  return (
    <Field label={label}>
      <textarea
        rows={3}
        maxLength={4000}
        autofocus
        onInput={(event) => onChange(event.currentTarget.value)}
        {...rest}
      />
    </Field>
  );
}

function MakeRequest({ onClose }: Closable) {
  const [text, setText] = useState("");
  return (
    <CommandDialog
      title="Try something else"
      action="Ask the GM"
      command={text.trim() ? { type: "request.make", text: text.trim() } : null}
      onClose={onClose}
    >
      <p class="muted">For what the rules lack. The GM answers with what happens, or with a roll to make.</p>
      <Prose
        label="What do you try?"
        placeholder="I kick the table into the doorway."
        value={text}
        onChange={setText}
      />
    </CommandDialog>
  );
}

const ANSWERS = [
  ["outcome", "Say what happens"],
  ["roll", "Ask for a roll"],
] as const;

function Answer({ id, request, who, onClose }: Closable & { id: string; request: RequestView; who: string }) {
  const [kind, setKind] = useState<"outcome" | "roll">("outcome");
  const [text, setText] = useState("");
  const [formula, setFormula] = useState("");
  const roll = kind === "roll" ? formula.trim() : null;
  return (
    <CommandDialog
      title={`Answer ${who}`}
      action="Answer"
      command={(roll ?? text.trim()) ? { type: "request.answer", request: id, text: text.trim(), roll } : null}
      onClose={onClose}
    >
      <blockquote class="request-quote">{request.text}</blockquote>
      <Segments label="Kind of answer" options={ANSWERS} value={kind} onChange={setKind} />
      {kind === "roll" && (
        <TextField label="Dice" placeholder="1d20 + 2" maxLength={300} value={formula} onChange={setFormula} required />
      )}
      <Prose
        label={kind === "roll" ? "What it takes" : "What happens"}
        placeholder={kind === "roll" ? "Optional: 12 or more, and it works." : "It jams the door shut."}
        value={text}
        onChange={setText}
      />
    </CommandDialog>
  );
}

function Request({ id, request }: { id: string; request: RequestView }) {
  const store = useTable();
  const open = useOpenDialog();
  const own = request.seat === store.seat;
  const who = store.view.seats[request.seat]?.name ?? "A player";
  const yourMove = request.roll ? own : store.isGm;
  const answer = () => open((close) => <Answer id={id} request={request} who={who} onClose={close} />);
  const item = useRef<HTMLLIElement>(null);
  // On a phone the queue is inside the log's sheet, which is usually shut.
  useEffect(() => {
    const shut = item.current?.offsetParent === null;
    if (yourMove && shut) toast(own ? "The GM asks for a roll. Open the log." : `${who} has a request. Open the log.`);
  }, [yourMove]);
  return (
    <li ref={item} class={`request ${yourMove ? "your-move" : ""}`}>
      <div class="row">
        <Icon icon={Lightbulb} size={14} />
        <strong class="grow truncate">{own ? "You ask" : `${who} asks`}</strong>
        <IconButton
          small
          icon={X}
          label={own ? "Withdraw the request" : "Dismiss the request"}
          onClick={() => store.send({ type: "request.drop", request: id })}
        />
      </div>
      <p>{request.text}</p>
      {request.note && <p class="muted">GM: {request.note}</p>}
      {request.roll ? (
        <Button
          small
          variant={own ? "primary" : "plain"}
          icon={Dices}
          onClick={() => store.send({ type: "request.roll", request: id })}
        >
          <span class="truncate">
            Roll {request.roll}
            {!own && ` for ${who}`}
          </span>
        </Button>
      ) : store.isGm ? (
        <Button small variant="primary" onClick={answer}>
          Answer…
        </Button>
      ) : (
        <p class="muted small">Waiting for the GM</p>
      )}
    </li>
  );
}

export function Requests() {
  const store = useTable();
  const open = useOpenDialog();
  const requests = Object.entries(store.view.requests).sort(([, a], [, b]) => a.at - b.at);
  if (store.isGm && !requests.length) return null;
  return (
    <section class="requests" aria-label="Requests" aria-live="polite">
      <ul>
        {requests.map(([id, request]) => (
          <Request key={id} id={id} request={request} />
        ))}
      </ul>
      {!store.isGm && (
        <Button small variant="quiet" icon={Lightbulb} onClick={() => open((close) => <MakeRequest onClose={close} />)}>
          Try something else…
        </Button>
      )}
    </section>
  );
}
