import { useState } from "preact/hooks";
import { healthInWords } from "../../board/describeToken.ts";
import { bySide, PARTY } from "../../board/sides.ts";
import { type TableStore, useTable } from "../../store/table.ts";
import { useOpenDialog } from "../../store/useOpenDialog.tsx";
import { Button, IconButton } from "../../ui/Button.tsx";
import type { Closable } from "../../ui/Dialog.tsx";
import { Segments } from "../../ui/Segments.tsx";
import { toggled } from "../../ui/toggled.ts";
import { CommandDialog } from "../forms/CommandDialog.tsx";
import { SchemaForm } from "../forms/SchemaForm.tsx";
import type { Data } from "../forms/schema.ts";
import "./TokenRulings.css";

const SPANS = [
  [1, "An hour"],
  [8, "A night"],
  [24, "A day"],
  [168, "A week"],
] as const;

const editOf = (store: TableStore) => store.rules?.edits.find(({ edit }) => edit === "pass-time");

export const timeCanPass = (store: TableStore) => store.isGm && editOf(store) !== undefined;

/** For the given tokens, or else the party. */
export function PassTime({ tokens, onClose }: Closable & { tokens?: string[] }) {
  const store = useTable();
  const edit = editOf(store);
  const all = bySide(store.tokens).filter(([, { prop }]) => !prop);
  const everyone = all.map(([id]) => id);
  const party = all.flatMap(([id, { owner, side }]) => (owner || side === PARTY ? id : []));
  const [ticked, setTicked] = useState(tokens ?? (party.length ? party : everyone));
  const [options, setOptions] = useState<Data>({ days: 1, hours: 0 });
  if (!edit) return null;
  const chosen = everyone.filter((id) => ticked.includes(id));
  const hours = Number(options.days) * 24 + Number(options.hours);
  return (
    <CommandDialog
      title={edit.label}
      action="Let it pass"
      size="medium"
      command={chosen.length && hours ? { type: "ruling.edit", edit: edit.edit, tokens: chosen, options } : null}
      onClose={onClose}
    >
      <p class="muted">{edit.summary}</p>
      <Segments<number>
        label="How long"
        options={SPANS}
        value={hours}
        onChange={(span) => setOptions({ ...options, days: Math.floor(span / 24), hours: span % 24 })}
      />
      <div class="direct-edit">
        <SchemaForm schema={edit.options} value={options} onChange={setOptions} />
      </div>
      <div class="row">
        <h3 class="eyebrow grow">Who rests</h3>
        <Button small disabled={!party.length} onClick={() => setTicked(party)}>
          The party
        </Button>
        <Button small onClick={() => setTicked(everyone)}>
          Everyone
        </Button>
      </div>
      <div class="resting">
        {all.map(([id, token]) => (
          <label key={id} class="row">
            <input type="checkbox" checked={chosen.includes(id)} onChange={() => setTicked(toggled(ticked, id))} />
            <span class="truncate">{token.name}</span>
            {token.health < 1 && <span class="badge">{healthInWords(token)}</span>}
          </label>
        ))}
      </div>
    </CommandDialog>
  );
}

/** Offered to the GM from the end of a combat until time has passed. */
export function RestOffer() {
  const store = useTable();
  const open = useOpenDialog();
  const { combat, scene, gm, log } = store.view;
  const [dismissed, setDismissed] = useState("");
  const rested = editOf(store)?.icon;
  const last = log.findLast(({ tone, icon }) => tone === "end" || icon === rested);
  if (!timeCanPass(store) || combat || !scene?.shown || gm?.bout_ended || last?.tone !== "end") return null;
  if (last.id === dismissed) return null;
  return (
    <div class="rest-offer panel">
      <Button small variant="quiet" icon={rested} onClick={() => open((close) => <PassTime onClose={close} />)}>
        Pass time…
      </Button>
      <IconButton small icon="cross" label="No rest now" onClick={() => setDismissed(last.id)} />
    </div>
  );
}
