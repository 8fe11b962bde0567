import { X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { useTable } from "../../store/table.ts";
import { IconButton } from "../../ui/Button.tsx";
import { Field, TextField } from "../../ui/Field.tsx";
import { SchemaFields } from "../forms/SchemaForm.tsx";
import {
  type Data,
  defaultOf,
  defaultsOf,
  fieldOf,
  only,
  propertiesOf,
  type Schema,
  same,
  shown,
  suited,
  titleOf,
} from "../forms/schema.ts";
import { type Kind, stockOf } from "./kinds.ts";
import { MoreFields } from "./MoreFields.tsx";

/** The fields that are always in view. Each of the others is a button until it is wanted. A weapon's go by its kind. */
const IN_VIEW: Record<Kind, string[] | null> = {
  weapon: null,
  power: ["icon", "range", "damage"],
  effect: ["icon", "rounds", "modifiers"],
};

/** What is sent: nothing that the form does not show. */
export function tidy(form: Schema, value: Data): Data {
  const { on_save, ...rest } = shown(form, value);
  return { ...rest, ...(on_save && rest.save && rest.damage ? { on_save } : {}), name: String(rest.name ?? "").trim() };
}

/** A field's first value once it is asked for: one that says something. */
function firstValue(form: Schema, name: string, power: Data, cell: number): unknown {
  const field = fieldOf(form, name);
  if (field.type === "boolean") return !field.default;
  if (field.enum) return field.enum.find((choice) => choice !== field.default);
  if (field.control === "effect") return { name: power.name ?? "" };
  if (field.properties) return { ...defaultsOf(field), ...(name === "area" && { size: 2 * cell }) };
  return field.type === "integer" ? field.minimum : null;
}

function StartFrom({ kind, onPick }: { kind: Kind; onPick: (data: Data) => void }) {
  const stock = stockOf(useTable().rules, kind);
  if (!stock.length) return null;
  return (
    <Field label="Start from">
      <select onChange={(event) => onPick(stock[event.currentTarget.selectedIndex - 1]?.data ?? {})}>
        <option>A blank form</option>
        {stock.map(({ name }) => (
          <option key={name}>{name}</option>
        ))}
      </select>
    </Field>
  );
}

function Part({
  name,
  title,
  onRemove,
  children,
}: {
  name: string;
  title: string;
  onRemove: () => void;
  children: ComponentChildren;
}) {
  return (
    <fieldset class="item-part" aria-label={title} data-part={name}>
      <h4 class="eyebrow">{title}</h4>
      {children}
      <IconButton small icon={X} label={`Remove ${title.toLowerCase()}`} onClick={onRemove} />
    </fieldset>
  );
}

interface Props {
  kind: Kind;
  form: Schema;
  value: Data;
  onChange: (value: Data) => void;
  /** Offer the stock to start from. */
  fresh?: boolean;
  nested?: boolean;
}

/** The short form for a weapon, a power or an effect. */
export function ItemFields({ kind, form, value, onChange, fresh, nested }: Props) {
  const { rules, view } = useTable();
  // A field that was emptied while typing stays, until its part is removed.
  const opened = useRef(new Set<string>()).current;
  const [added, setAdded] = useState<{ name: string } | null>(null);
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const place = added && `[data-part="${added.name}"] :is(input, select, [role=switch]), [data-add="${added.name}"]`;
    if (place) box.current?.querySelector<HTMLElement>(place)?.focus();
  }, [added]);
  const fields = only(suited(form, value), (name) => !["name", "kind", "on_save"].includes(name));
  const inView = (name: string) => IN_VIEW[kind]?.includes(name) ?? true;
  const optional = propertiesOf(fields).filter(([name]) => !inView(name));
  for (const [name, field] of optional) if (!same(value[name] ?? defaultOf(field), defaultOf(field))) opened.add(name);
  const set = (name: string, next: unknown) => onChange({ ...value, [name]: next });
  const toggle = (name: string) => {
    const grid = view.scene?.grid;
    const cell = grid && grid.units === rules?.unit ? grid.scale : 1;
    const on = !opened.delete(name);
    if (on) opened.add(name);
    set(name, on ? firstValue(form, name, value, cell) : defaultOf(form.properties?.[name] ?? {}));
    setAdded({ name });
  };
  const contents = (name: string) => {
    const field = fieldOf(form, name);
    const part = { value: (value[name] ?? {}) as Data, onChange: (next: Data) => set(name, next) };
    if (field.control === "effect") return <ItemFields kind="effect" form={field} {...part} fresh nested />;
    const together = (each: string) => each === name || (each === "on_save" && name === "save" && !!value.damage);
    return (
      <div class={`fields ${field.properties ? "" : "untitled"}`}>
        {field.properties ? (
          <SchemaFields schema={field} {...part} />
        ) : (
          <SchemaFields schema={only(form, together)} value={value} onChange={onChange} />
        )}
      </div>
    );
  };
  const unused = optional.filter(([name]) => !opened.has(name));
  const startFrom = (data: Data) => {
    opened.clear();
    onChange(data);
  };
  return (
    <div class={`item-fields item-${kind}`} ref={box}>
      <div class="fields">
        <TextField
          label="Name"
          value={String(value.name ?? "")}
          onChange={(name) => set("name", name)}
          maxLength={fieldOf(form, "name").maxLength}
          required
          autofocus={!nested}
        />
        {fresh && <StartFrom kind={kind} onPick={startFrom} />}
        <SchemaFields schema={only(form, (name) => name === "kind")} value={value} onChange={onChange} />
        <SchemaFields
          schema={only(form, (name) => name in (fields.properties ?? {}) && inView(name))}
          value={value}
          onChange={onChange}
        />
      </div>
      {optional
        .filter(([name]) => opened.has(name))
        .map(([name, field]) => (
          <Part key={name} name={name} title={titleOf(name, field)} onRemove={() => toggle(name)}>
            {contents(name)}
          </Part>
        ))}
      <MoreFields label={`Add to the ${kind}`} fields={unused} onAdd={toggle} />
    </div>
  );
}
