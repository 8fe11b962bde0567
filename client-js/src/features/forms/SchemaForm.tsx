import { Plus, Trash } from "lucide-preact";
import { useState } from "preact/hooks";
import { useTable } from "../../store/table.ts";
import { Button, IconButton } from "../../ui/Button.tsx";
import { Field } from "../../ui/Field.tsx";
import { Switch } from "../../ui/Switch.tsx";
import { IconPicker } from "./IconPicker.tsx";
import {
  blankOf,
  type Data,
  defaultOf,
  describeValue,
  propertiesOf,
  type Schema,
  type Shape,
  shapeOf,
  suited,
  titleOf,
} from "./schema.ts";
import "./SchemaForm.css";

interface ControlProps {
  shape: Shape;
  value: unknown;
  onChange: (value: unknown) => void;
  /** What to call null. */
  unset: string;
  /** An accessible name, where there is no visible label. */
  label?: string;
}

function Choice({ shape, value, onChange, unset, label }: ControlProps) {
  const values = [...(shape.nullable ? [null] : []), ...(shape.enum ?? [true, false])];
  return (
    <select
      aria-label={label}
      value={String(value ?? "")}
      onChange={(event) => onChange(values[event.currentTarget.selectedIndex])}
    >
      {values.map((option) => (
        <option key={option} value={String(option ?? "")}>
          {option === null ? unset : describeValue(shape, option)}
        </option>
      ))}
    </select>
  );
}

function Typed({ shape, value, onChange, unset, label }: ControlProps) {
  // What is half typed ("-", "1.") stays on screen while the field has the focus.
  const [typing, setTyping] = useState<string | null>(null);
  const numeric = shape.type === "integer" || shape.type === "number";
  const read = (text: string) => {
    setTyping(text);
    if (text === "" && shape.nullable) onChange(null);
    else if (!numeric) onChange(shape.numberOrText && /^\s*-?\d+\s*$/.test(text) ? Number(text) : text);
    else if (text !== "") onChange(Number(text));
  };
  const common = {
    "aria-label": label,
    value: typing ?? String(value ?? ""),
    placeholder: shape.nullable ? unset : undefined,
    onInput: (event: Event) => read((event.currentTarget as HTMLInputElement).value),
    onBlur: () => setTyping(null),
  };
  if (!numeric) return <input type="text" maxLength={shape.maxLength} {...common} />;
  const step = shape.type === "integer" ? 1 : "any";
  return (
    <input type="number" min={shape.minimum} max={shape.maximum} step={step} required={!shape.nullable} {...common} />
  );
}

/** The bare control for one plain value, as in a cell of a chart. */
export function SchemaControl({
  schema,
  unset = "None",
  ...rest
}: Omit<ControlProps, "shape" | "unset"> & { schema: Schema; unset?: string }) {
  const shape = shapeOf(schema);
  const Control = shape.enum || shape.type === "boolean" ? Choice : Typed;
  return <Control shape={shape} unset={unset} {...rest} />;
}

function List({ shape, value, onChange, unset, label }: ControlProps) {
  const items = (value ?? []) as unknown[];
  const item = shapeOf(shape.items ?? {});
  const replace = (index: number) => (next: unknown) => onChange(items.with(index, next));
  return (
    <div class="stack">
      {items.map((entry, index) => (
        <div class="schema-item" key={index}>
          {item.properties ? (
            <SchemaForm schema={item} value={entry as Data} onChange={replace(index)} unset={unset} />
          ) : (
            <SchemaControl schema={item} value={entry} onChange={replace(index)} label={`${label} ${index + 1}`} />
          )}
          <IconButton
            small
            icon={Trash}
            label={`Remove from ${label}`}
            onClick={() => onChange(items.toSpliced(index, 1))}
          />
        </div>
      ))}
      <Button
        small
        icon={Plus}
        class="schema-add"
        aria-label={`Add to ${label}`}
        disabled={items.length >= (shape.maxItems ?? Infinity)}
        onClick={() => onChange([...items, blankOf(item)])}
      >
        Add
      </Button>
    </div>
  );
}

/** A list of a set length, such as three ranges. With all of them empty it is null. */
function Several({ shape, value, onChange, label }: ControlProps) {
  const parts = (value ?? Array(shape.maxItems).fill(null)) as unknown[];
  const change = (next: unknown[]) => onChange(shape.nullable && next.every((part) => part === null) ? null : next);
  return (
    <fieldset class="field schema-several">
      <legend>{label}</legend>
      <div class="row">
        {parts.map((part, index) => (
          <Typed
            key={index}
            shape={{ ...shapeOf(shape.items ?? {}), nullable: true }}
            label={`${label} ${index + 1}`}
            unset="–"
            value={part}
            onChange={(next) => change(parts.with(index, next))}
          />
        ))}
      </div>
      {shape.description && <small>{shape.description}</small>}
    </fieldset>
  );
}

function Property({
  schema,
  label: title,
  ...control
}: Omit<ControlProps, "shape"> & { schema: Schema; label: string }) {
  const shape = shapeOf(schema);
  const unit = useTable().rules?.unit;
  const label = shape.distance && unit ? `${title} (${unit})` : title;
  const { value, onChange, unset } = control;
  if (shape.control === "icon") return <IconPicker value={value as string | null} onChange={onChange} />;
  if (shape.minItems && shape.minItems === shape.maxItems) return <Several shape={shape} label={label} {...control} />;
  if (shape.type === "boolean" && !shape.nullable) {
    return <Switch label={label} hint={shape.description} checked={Boolean(value)} onChange={onChange} />;
  }
  if (shape.type !== "array" && shape.type !== "object") {
    return (
      <Field label={label} hint={shape.description}>
        <SchemaControl schema={schema} {...control} />
      </Field>
    );
  }
  return (
    <fieldset class="schema-group">
      <legend class="eyebrow">{label}</legend>
      {shape.description && <p class="muted small">{shape.description}</p>}
      {shape.nullable && (
        <Switch label={label} checked={value !== null} onChange={(on) => onChange(on ? blankOf(shape) : null)} />
      )}
      {value !== null && shape.type === "array" && <List shape={shape} label={label} {...control} />}
      {value !== null && shape.type === "object" && (
        <SchemaForm schema={shape} value={value as Data} onChange={onChange} unset={unset} />
      )}
    </fieldset>
  );
}

interface Props {
  schema: Schema | Data;
  /** A property that is missing shows its default, and stays missing until it is changed. */
  value: Data;
  onChange: (value: Data) => void;
  disabled?: boolean;
  /** What to call null: "None", or "Automatic". */
  unset?: string;
}

/** The fields alone, to flow in one `.fields` with others. */
export function SchemaFields({ schema, value, onChange, unset = "None" }: Omit<Props, "disabled">) {
  return (
    <>
      {propertiesOf(suited(schema, value)).map(([name, property]) => (
        <Property
          key={name}
          schema={property}
          label={titleOf(name, property)}
          value={value[name] === undefined ? defaultOf(property) : value[name]}
          onChange={(next) => onChange({ ...value, [name]: next })}
          unset={unset}
        />
      ))}
    </>
  );
}

export function SchemaForm({ disabled, ...form }: Props) {
  return (
    <fieldset class="fields" disabled={disabled}>
      <SchemaFields {...form} />
    </fieldset>
  );
}
