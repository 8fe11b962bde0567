import { Ellipsis } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useTable } from "../../store/table.ts";
import { Button, IconButton } from "../../ui/Button.tsx";
import { counted, inWords } from "../../ui/format.ts";
import { Menu, MenuItem } from "../../ui/Menu.tsx";
import type { SheetLine, TokenView } from "../../wire.ts";
import { describeValue, fieldOf } from "../forms/schema.ts";
import { ItemLine } from "../gear/ItemLine.tsx";
import { effectsOn, endEffect } from "./effects.ts";
import { Value } from "./SheetRolls.tsx";

interface Props {
  /** With none, nothing can be ruled on. */
  id?: string;
  token: TokenView;
  lines: SheetLine[];
}

function Supply({ left, of }: { left: number | null; of: number | null }) {
  return of === null ? null : <span class={`badge ${left ? "" : "error"}`}>{`${left} of ${of} left`}</span>;
}

function Items({ title, children }: { title: string; children: ComponentChildren[] }) {
  if (!children.length) return null;
  return (
    <section>
      <h3 class="eyebrow">{title}</h3>
      <ul class="items" aria-label={title}>
        {children}
      </ul>
    </section>
  );
}

/** What it does, with its dice to tap. */
function summaryOf({ name, summary }: { name: string; summary: string }, lines: SheetLine[]) {
  const line = lines.find(({ label }) => label === name);
  return line ? <Value line={line} /> : summary;
}

/** The GM can put each in hand, or stow, drop or break it. */
export function Weapons({ id, token, lines }: Props) {
  const store = useTable();
  const becomes = fieldOf(store.rules?.edits.find(({ edit }) => edit === "gear")?.options, "becomes");
  const rule = (options: Record<string, unknown>) => () =>
    store.send({ type: "ruling.edit", edit: "gear", tokens: [id ?? ""], options });
  return (
    <Items title="Weapons">
      {(token.sheet?.weapons ?? []).map(({ state, natural, left, load, ...weapon }) => (
        <li key={weapon.name} class={state === "in-hand" ? "" : "spent"}>
          <ItemLine {...weapon} summary={summaryOf(weapon, lines)}>
            <span class={`badge ${state === "in-hand" ? "accent" : state === "stowed" ? "" : "error"}`}>
              {natural && state === "in-hand" ? "Natural" : inWords(state)}
            </span>
            <Supply left={left} of={load} />
          </ItemLine>
          {id && store.isGm && becomes.enum && !token.prop && (
            <Menu
              label={weapon.name}
              trigger={(props) => <IconButton {...props} small icon={Ellipsis} label={`Rule on ${weapon.name}`} />}
            >
              {becomes.enum.map((each) => (
                <MenuItem key={each} onSelect={rule({ weapon: weapon.name, becomes: each })}>
                  {describeValue(becomes, each)}
                </MenuItem>
              ))}
            </Menu>
          )}
        </li>
      ))}
    </Items>
  );
}

export function Powers({ token, lines }: Props) {
  return (
    <Items title="Powers">
      {(token.sheet?.powers ?? []).map(({ left, uses, ...power }) => (
        <li key={power.name} class={left === 0 ? "spent" : ""}>
          <ItemLine {...power} summary={summaryOf(power, lines)}>
            <Supply left={left} of={uses} />
          </ItemLine>
        </li>
      ))}
    </Items>
  );
}

export function Effects({ id, token }: Omit<Props, "lines">) {
  const store = useTable();
  return (
    <Items title="Effects">
      {effectsOn(token).map((effect) => (
        <li key={effect.id}>
          <ItemLine icon={effect.icon} name={effect.label} summary={effect.detail}>
            <span class="badge">{effect.rounds ? `${counted(effect.rounds, "round")} left` : "Until removed"}</span>
            {effect.secret && <span class="badge secret">Secret</span>}
          </ItemLine>
          {id && store.isGm && (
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
    </Items>
  );
}
