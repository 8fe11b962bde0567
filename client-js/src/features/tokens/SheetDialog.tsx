import { Pencil } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { marksOf } from "../../board/describeToken.ts";
import { useTable } from "../../store/table.ts";
import { Button } from "../../ui/Button.tsx";
import { Dialog, openDialog } from "../../ui/Dialog.tsx";
import { Icon } from "../../ui/Icon.tsx";
import type { Figure } from "../../wire.ts";
import { describeValue, propertiesOf, titleOf } from "../forms/schema.ts";
import { Avatar, HealthBar } from "./Avatar.tsx";
import { BodyDiagram } from "./BodyDiagram.tsx";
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

function SheetDialog({ id, onClose }: { id: string; onClose: () => void }) {
  const store = useTable();
  const token = store.tokens[id];
  const sheet = token?.sheet;
  useEffect(() => {
    if (!sheet) onClose();
  }, [sheet]);
  if (!token || !sheet) return null;
  const values = propertiesOf(store.rules?.sheet ?? null)
    .map(([name, schema]) => ({ label: titleOf(name, schema), value: describeValue(schema, sheet.values[name]) }))
    .filter(({ value }) => value !== "–");
  const player = store.view.seats[token.owner ?? ""]?.name;
  const about = [
    token.side,
    player ? `played by ${player}` : token.npc && "NPC",
    token.alias && `known as ${token.alias}`,
  ];
  const edit = () => {
    onClose();
    openEditToken(id);
  };
  return (
    <Dialog
      title={token.name}
      size="large"
      onClose={onClose}
      footer={
        token.yours && (
          <Button icon={Pencil} onClick={edit}>
            Edit
          </Button>
        )
      }
    >
      <div class="sheet">
        <div class="stack">
          <div class="row">
            <Avatar token={token} size={token.portrait ? 72 : 42} />
            <div class="grow">
              <b>{token.out ?? token.health_word}</b>
              <p class="muted small">{about.filter(Boolean).join(" · ")}</p>
            </div>
          </div>
          <HealthBar token={token} />
          <p class="muted small">{sheet.health}</p>
          <div class="sheet-body">
            <BodyDiagram wounds={sheet.wounds} />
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
              {marksOf(token).map(({ label, icon, detail }) => (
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
        </div>
        <div class="stack">
          <Figures title="Figures" figures={sheet.figures} />
          <Figures title="Sheet" figures={values} />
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
