import { MapPin } from "lucide-preact";
import { useState } from "preact/hooks";
import { useTable } from "../../store/table.ts";
import { Button } from "../../ui/Button.tsx";
import type { Closable } from "../../ui/Dialog.tsx";
import { Field, TextField } from "../../ui/Field.tsx";
import { compareNames } from "../../ui/format.ts";
import { Segments } from "../../ui/Segments.tsx";
import { Switch } from "../../ui/Switch.tsx";
import type { RequestAnswer, RequestView } from "../../wire.ts";
import { CommandDialog } from "../forms/CommandDialog.tsx";
import type { Data } from "../forms/schema.ts";
import { formOf } from "../gear/kinds.ts";
import { Prose, Readers } from "./fields.tsx";
import { PickItem } from "./PickItem.tsx";

const KINDS = [
  ["outcome", "Outcome"],
  ["roll", "Roll"],
  ["power", "Power"],
  ["effect", "Effect"],
  ["dismiss", "Dismiss"],
] as const;
type Kind = (typeof KINDS)[number][0];

const WORDS: Record<Kind, [label: string, placeholder: string]> = {
  outcome: ["What happens", "It jams the door shut."],
  roll: ["What it takes", "Optional: 12 or more, and it works."],
  power: ["What you say", "Optional"],
  effect: ["What you say", "Optional"],
  dismiss: ["Why not", "Optional"],
};

const A_CELL = "a cell";

interface TokenProps {
  label: string;
  value: string;
  /** Offers `A_CELL` too. */
  orCell?: boolean;
  onChange: (id: string) => void;
}

function TokenField({ label, value, orCell, onChange }: TokenProps) {
  const tokens = Object.entries(useTable().tokens).sort(([, a], [, b]) => compareNames(a.name, b.name));
  return (
    <Field label={label}>
      <select value={value} onChange={(event) => onChange(event.currentTarget.value)}>
        <option value="" disabled>
          Choose a token
        </option>
        {orCell && <option value={A_CELL}>A cell…</option>}
        {tokens.map(([id, { name, hidden }]) => (
          <option key={id} value={id}>
            {hidden ? `${name} (hidden)` : name}
          </option>
        ))}
      </select>
    </Field>
  );
}

function whoReads(kind: Kind, secret: boolean, who: string, item: Data | null): string {
  const what = kind === "roll" ? "the request, your words and the roll" : "the request and your words";
  const words = `${secret ? `Only ${who} and the GMs` : "Every player and spectator"} will read ${what}.`;
  if (kind === "effect" && item?.secret) return `${words} Only GMs will see the effect.`;
  return item && secret ? `${words} The ${kind} itself is seen like any other.` : words;
}

export function Answer({ id, request, who, onClose }: Closable & { id: string; request: RequestView; who: string }) {
  const store = useTable();
  const theirs = Object.keys(store.tokens).filter((token) => store.tokens[token]?.owner === request.seat);
  const own = theirs.length === 1 ? (theirs[0] ?? "") : "";
  const [kind, setKind] = useState<Kind>("outcome");
  const [typed, setTyped] = useState("");
  const [formula, setFormula] = useState("");
  const [hushed, setHushed] = useState(false);
  const [items, setItems] = useState<Partial<Record<Kind, Data | null>>>({});
  const [user, setUser] = useState(own);
  const [target, setTarget] = useState("");
  const [bearer, setBearer] = useState(own);
  const [cell, setCell] = useState<[number, number] | null>(null);
  const [text, item] = [typed.trim(), items[kind] ?? null];
  const fixed = request.private || kind === "dismiss";
  const aimed = item?.range !== 0 || Boolean(item.area && (item.area as Data).shape !== "burst");
  const spreads = Boolean(item?.area ?? item?.ground);
  const aim = target === A_CELL ? spreads && cell && { to: cell } : target && { target };
  const aimAt = (chosen: string) => {
    setTarget(chosen);
    if (chosen !== A_CELL) return;
    const act = { type: "combat.act", action: "power", token: user } as const;
    const cursor = cell ?? store.tokens[user]?.at ?? [0, 0];
    store.cellPick.value = { act, label: String(item?.name), cursor, onPick: setCell };
  };
  // The form steps aside for the board, and keeps what was typed.
  if (store.cellPick.value?.onPick === setCell) return null;
  const parts: Record<Kind, Partial<RequestAnswer> | null> = {
    outcome: text ? {} : null,
    roll: formula.trim() ? { roll: formula.trim() } : null,
    power: item && user && (aim || !aimed) ? { power: item, token: user, ...(aimed && aim) } : null,
    effect: item && bearer ? { effect: item, tokens: [bearer] } : null,
    dismiss: null,
  };
  const answer =
    parts[kind] && ({ ...parts[kind], type: "request.answer", request: id, text, private: hushed } as const);
  const [label, placeholder] = WORDS[kind];
  const kinds = KINDS.filter(([each]) => each !== "power" || formOf(store.rules, "power").properties);
  return (
    <CommandDialog
      title={`Answer ${who}`}
      size="medium"
      action={kind === "dismiss" ? "Dismiss it" : "Answer"}
      command={kind === "dismiss" ? { type: "request.drop", request: id, reason: text } : answer}
      onClose={onClose}
    >
      <blockquote class="request-quote">{request.text}</blockquote>
      <Segments label="Kind of answer" options={kinds} value={kind} onChange={setKind} />
      {kind === "roll" && (
        <TextField label="Dice" placeholder="1d20 + 2" maxLength={300} value={formula} onChange={setFormula} required />
      )}
      {(kind === "power" || kind === "effect") && (
        <PickItem key={kind} kind={kind} value={item} onChange={(next) => setItems({ ...items, [kind]: next })} />
      )}
      {item && (
        <div class="fields">
          {kind === "effect" && <TokenField label="Given to" value={bearer} onChange={setBearer} />}
          {kind === "power" && <TokenField label="Used by" value={user} onChange={setUser} />}
          {kind === "power" && aimed && (
            <TokenField label="Aimed at" value={target} orCell={spreads} onChange={aimAt} />
          )}
        </div>
      )}
      {kind === "power" && aimed && spreads && target === A_CELL && (
        <div class="row">
          <Button small icon={MapPin} onClick={() => aimAt(A_CELL)}>
            {cell ? "The cell is picked. Pick another" : "Pick the cell"}
          </Button>
        </div>
      )}
      {item && kind === "power" && user === store.combat?.current && (
        <p class="muted small">It is {store.nameOf(user)}’s turn, and this is their action.</p>
      )}
      <Prose label={label} placeholder={placeholder} rows={2} value={typed} onChange={setTyped} />
      {!fixed && <Switch label="Answer in private" checked={hushed} onChange={setHushed} />}
      <Readers secret={fixed || hushed}>{whoReads(kind, fixed || hushed, who, item)}</Readers>
    </CommandDialog>
  );
}
