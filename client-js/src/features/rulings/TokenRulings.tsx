import { Bot, Gavel, ListOrdered } from "lucide-preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { useTable } from "../../store/table.ts";
import { useAsk } from "../../store/useAsk.ts";
import { useOpenDialog } from "../../store/useOpenDialog.tsx";
import { Button } from "../../ui/Button.tsx";
import type { Closable } from "../../ui/Dialog.tsx";
import { Field, ReasonField } from "../../ui/Field.tsx";
import { Menu, MenuItem } from "../../ui/Menu.tsx";
import { Switch } from "../../ui/Switch.tsx";
import type { EditView, PlaceView } from "../../wire.ts";
import { CommandDialog } from "../forms/CommandDialog.tsx";
import { SchemaForm } from "../forms/SchemaForm.tsx";
import { type Data, defaultsOf } from "../forms/schema.ts";
import "./TokenRulings.css";

function DirectEdit({ edit, tokens, onClose }: Closable & { edit: EditView; tokens: string[] }) {
  const store = useTable();
  const others = Object.keys(store.tokens).filter((id) => !tokens.includes(id));
  const [only, ...more] = tokens;
  const suited = useAsk(only && !more.length ? { type: "edits", token: only } : null).answer;
  const form = (suited?.edits.find((each) => each.edit === edit.edit) ?? edit).options;
  const [changes, setChanges] = useState<Data>({});
  const options = { ...defaultsOf(form), ...changes };
  const [other, setOther] = useState(others.find((id) => id === store.target.value) ?? others[0] ?? null);
  const [reason, setReason] = useState("");
  const [review, setReview] = useState(false);
  const fields = useRef<HTMLDivElement>(null);
  useEffect(() => {
    // The token's own form may replace the field that had the focus.
    if (!suited || document.activeElement === document.body)
      fields.current?.querySelector<HTMLElement>("input, select")?.focus();
  }, [suited]);
  return (
    <CommandDialog
      title={`${edit.label}: ${tokens.map((token) => store.nameOf(token)).join(", ")}`}
      size="medium"
      action="Apply"
      command={{ type: "ruling.edit", edit: edit.edit, tokens, other: edit.other && other, options, reason, review }}
      onClose={onClose}
    >
      <p class="muted">{edit.summary}</p>
      {edit.other && (
        <Field label={edit.other}>
          <select value={other ?? ""} onChange={(event) => setOther(event.currentTarget.value || null)}>
            <option value="">Nobody</option>
            {others.map((id) => (
              <option key={id} value={id}>
                {store.nameOf(id)}
              </option>
            ))}
          </select>
        </Field>
      )}
      <div class="direct-edit" ref={fields}>
        <SchemaForm schema={form} value={changes} onChange={setChanges} unset="Not set" />
      </div>
      <ReasonField value={reason} onChange={setReason} />
      {!store.view.gm?.review && store.view.scene?.shown && (
        <Switch label="Review the result first" checked={review} onChange={setReview} />
      )}
    </CommandDialog>
  );
}

function GiveTurn({ token, onClose }: Closable & { token: string }) {
  const [reason, setReason] = useState("");
  return (
    <CommandDialog
      title={`Give the turn to ${useTable().nameOf(token)}`}
      action="Give the turn"
      command={{ type: "ruling.turn", token, reason }}
      onClose={onClose}
    >
      <ReasonField value={reason} onChange={setReason} autofocus />
    </CommandDialog>
  );
}

function Initiative({ place: { token, initiative }, onClose }: Closable & { place: PlaceView }) {
  const [typed, setTyped] = useState(String(initiative ?? ""));
  const [reason, setReason] = useState("");
  return (
    <CommandDialog
      title={`Initiative of ${useTable().nameOf(token)}`}
      action="Set initiative"
      command={{ type: "ruling.initiative", token, value: typed === "" ? null : Number(typed), reason }}
      onClose={onClose}
    >
      <Field label="Initiative" hint="Leave it empty to give it back to the rules. No turn starts or ends.">
        <input
          type="number"
          min={-1000}
          max={1000}
          autofocus
          value={typed}
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
      </Field>
      <ReasonField value={reason} onChange={setReason} />
    </CommandDialog>
  );
}

const SPANS = [
  ["turn", "For one turn"],
  ["fight", "For the fight"],
  ["off", "Off"],
] as const;

export function TokenRulings({ tokens }: { tokens: string[] }) {
  const store = useTable();
  const open = useOpenDialog();
  if (!store.isGm || !tokens.length) return null;
  const places = store.combat?.order.filter(({ token }) => tokens.includes(token)) ?? [];
  const fighting = places.map(({ token }) => token);
  const only = tokens.length === 1 ? places[0] : undefined;
  return (
    <Menu
      label="Rulings"
      side="top"
      trigger={(props) => (
        <Button {...props} small icon={Gavel}>
          Rulings
        </Button>
      )}
    >
      {store.rules?.edits.map((edit) => (
        <MenuItem
          key={edit.edit}
          icon={edit.icon}
          onSelect={() => open((close) => <DirectEdit edit={edit} tokens={tokens} onClose={close} />)}
        >
          {edit.label}…
        </MenuItem>
      ))}
      {only && (
        <>
          <hr />
          <MenuItem
            icon="turn"
            disabled={store.combat?.current === only.token}
            onSelect={() => open((close) => <GiveTurn token={only.token} onClose={close} />)}
          >
            Give the turn…
          </MenuItem>
          <MenuItem icon={ListOrdered} onSelect={() => open((close) => <Initiative place={only} onClose={close} />)}>
            Set initiative…
          </MenuItem>
        </>
      )}
      {fighting.length > 0 && (
        <>
          <hr />
          <p class="eyebrow">Autoplay</p>
          {SPANS.map(([span, title]) => (
            <MenuItem
              key={span}
              icon={span === "off" ? "release" : Bot}
              checked={fighting.every((token) => store.tokens[token]?.orders?.autoplay === span)}
              onSelect={() => store.send({ type: "combat.autoplay", tokens: fighting, span })}
            >
              {title}
            </MenuItem>
          ))}
        </>
      )}
    </Menu>
  );
}
