import { Bot, Gavel, ListOrdered } from "lucide-preact";
import { useRef, useState } from "preact/hooks";
import { useTable } from "../../store/table.ts";
import { useAsk } from "../../store/useAsk.ts";
import { useOpenDialog } from "../../store/useOpenDialog.tsx";
import { Button } from "../../ui/Button.tsx";
import type { Closable } from "../../ui/Dialog.tsx";
import { Field, ReasonField } from "../../ui/Field.tsx";
import { Menu, MenuItem } from "../../ui/Menu.tsx";
import type { EditView, PlaceView } from "../../wire.ts";
import { CommandDialog } from "../forms/CommandDialog.tsx";
import { DirectEdit } from "./DirectEdit.tsx";
import { GiveEffect } from "./GiveEffect.tsx";
import { PassTime } from "./PassTime.tsx";
import "./TokenRulings.css";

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

function EditItem({ edit }: { edit: EditView }) {
  const open = useOpenDialog();
  const Form = edit.edit === "effect" ? GiveEffect : DirectEdit;
  const draw = (close: () => void) =>
    edit.edit === "pass-time" ? (
      <PassTime tokens={edit.tokens} onClose={close} />
    ) : (
      <Form edit={edit} onClose={close} />
    );
  return (
    <MenuItem icon={edit.icon} onSelect={() => open(draw)}>
      {edit.label}…
    </MenuItem>
  );
}

export function TokenRulings({ tokens }: { tokens: string[] }) {
  const store = useTable();
  const open = useOpenDialog();
  const [token, ...more] = tokens;
  const { answer, loading } = useAsk(store.isGm && token ? { type: "edits", token, more } : null, store.revision.value);
  // The answer for the last selection stays until the next has come, and must not be acted on.
  const answered = useRef("");
  if (!loading) answered.current = tokens.join();
  const edits = answered.current === tokens.join() ? answer?.edits : [];
  if (!store.isGm || !token) return null;
  const places = store.combat?.order.filter(({ token }) => tokens.includes(token)) ?? [];
  const fighting = places.map(({ token }) => token);
  const only = tokens.length === 1 ? places[0] : undefined;
  return (
    <Menu
      label="Rulings"
      side="top"
      class="rulings-menu"
      trigger={(props) => (
        <Button {...props} small icon={Gavel} aria-label="Rulings">
          <span class="rulings-word">Rulings</span>
        </Button>
      )}
    >
      {edits?.map((edit) => (
        <EditItem key={edit.edit} edit={edit} />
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
