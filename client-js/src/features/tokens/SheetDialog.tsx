import { Pencil } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { useTable } from "../../store/table.ts";
import { Button } from "../../ui/Button.tsx";
import { Dialog, openDialog } from "../../ui/Dialog.tsx";
import { counted } from "../../ui/format.ts";
import { Icon } from "../../ui/Icon.tsx";
import type { Figure, SheetView, TokenView } from "../../wire.ts";
import { describeValue, propertiesOf, titleOf } from "../forms/schema.ts";
import { ItemLine } from "../gear/ItemLine.tsx";
import { propWords } from "../gear/propWords.ts";
import { plainFields } from "../gear/SheetForm.tsx";
import { Avatar, HealthBar } from "./Avatar.tsx";
import { Powers, Weapons } from "./Belongings.tsx";
import { BodyDiagram } from "./BodyDiagram.tsx";
import { effectsOn, endEffect, otherMarks } from "./effects.ts";
import { openEditToken } from "./TokenDialog.tsx";
import "./SheetDialog.css";

export function openSheet(id: string): void {
  openDialog((close) => <SheetDialog id={id} onClose={close} />);
}

function Figures({ title, figures }: { title: string; figures: Figure[] }) {
  if (!figures.length) return null;
  return (
    <section>
      <h3 class="eyebrow">{title}</h3>
      <dl class="sheet-figures">
        {figures.map(({ label, value }) => (
          <div key={label} class={value.length > 32 ? "long" : value.length > 14 ? "middling" : ""}>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}

function Body({ token, sheet }: { token: TokenView; sheet: SheetView }) {
  return (
    <div class="sheet-body">
      <BodyDiagram wounds={sheet.wounds} animal={token.body === "animal"} />
      <ul class="stack small" aria-label="Wounds and conditions">
        {sheet.wounds.map(({ label, detail, severity }, index) => (
          <li key={index}>
            <span class={`sheet-severity severity-${severity}`} title={`Severity ${severity} of 4`}>
              {severity}
            </span>
            <div>
              <b>{label}</b>
              <p class="muted">{detail}</p>
            </div>
          </li>
        ))}
        {sheet.wounds.length === 0 && <li class="muted">No wounds</li>}
        {otherMarks(token).map(({ label, icon, detail }) => (
          <li key={label}>
            <Icon icon={icon} size={18} />
            <div>
              <b>{label}</b>
              <p class="muted">{detail}</p>
            </div>
          </li>
        ))}
      </ul>
    </div>
  );
}

function Effects({ id, token }: { id: string; token: TokenView }) {
  const store = useTable();
  const effects = effectsOn(token);
  if (!effects.length) return null;
  return (
    <section>
      <h3 class="eyebrow">Effects</h3>
      <ul class="items" aria-label="Effects">
        {effects.map((effect) => (
          <li key={effect.id}>
            <ItemLine icon={effect.icon} name={effect.label} summary={effect.detail}>
              <span class="badge">{effect.rounds ? `${counted(effect.rounds, "round")} left` : "Until removed"}</span>
              {effect.secret && <span class="badge secret">Secret</span>}
            </ItemLine>
            {store.isGm && (
              <Button
                small
                variant="quiet"
                aria-label={`End ${effect.label}`}
                onClick={() => endEffect(store, id, effect)}
              >
                End
              </Button>
            )}
          </li>
        ))}
      </ul>
    </section>
  );
}

function SheetDialog({ id, onClose }: { id: string; onClose: () => void }) {
  const store = useTable();
  const token = store.tokens[id];
  const sheet = token?.sheet;
  const known = Boolean(sheet ?? token?.prop);
  useEffect(() => {
    if (!known) onClose();
  }, [known]);
  if (!token || !known) return null;
  const extras = Object.entries(sheet?.values.extras ?? {}).map(([label, value]) => ({ label, value: String(value) }));
  const values = propertiesOf(token.prop ? null : plainFields(store.rules?.sheet ?? {}))
    .map(([name, schema]) => ({ label: titleOf(name, schema), value: describeValue(schema, sheet?.values[name]) }))
    .filter(({ value }) => value !== "–");
  const player = store.view.seats[token.owner ?? ""]?.name;
  const about = token.prop
    ? [sheet ? "Object" : propWords(token.prop), token.hidden && "Hidden"]
    : [token.side, player ? `played by ${player}` : token.npc && "NPC", token.alias && `known as ${token.alias}`];
  const edit = () => {
    onClose();
    openEditToken(id);
  };
  return (
    <Dialog
      title={token.name}
      size={token.prop ? "small" : "large"}
      onClose={onClose}
      footer={
        token.yours && (
          <Button icon={Pencil} onClick={edit}>
            Edit
          </Button>
        )
      }
    >
      <div class={token.prop ? "stack sheet-object" : "sheet"}>
        <div class="stack">
          <div class="row">
            <Avatar token={token} size={token.portrait ? 72 : 42} />
            <div class="grow">
              <b>{token.out ?? token.health_word}</b>
              <p class="muted small">{about.filter(Boolean).join(" · ")}</p>
            </div>
          </div>
          <HealthBar token={token} />
          {sheet && <p class="muted small">{sheet.health}</p>}
          {sheet && !token.prop && <Body token={token} sheet={sheet} />}
          <Effects id={id} token={token} />
          <Weapons token={id} weapons={sheet?.weapons ?? []} />
        </div>
        <div class="stack">
          <Figures title="Figures" figures={sheet?.figures ?? []} />
          <Figures title="Sheet" figures={values} />
          <Figures title="Extras" figures={extras} />
          <Powers powers={sheet?.powers ?? []} />
          {token.notes && (
            <section>
              <h3 class="eyebrow">Private notes</h3>
              <p class="sheet-notes">{token.notes}</p>
            </section>
          )}
        </div>
      </div>
    </Dialog>
  );
}
