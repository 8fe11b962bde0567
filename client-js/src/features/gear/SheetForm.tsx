import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { useTable } from "../../store/table.ts";
import { useAsk } from "../../store/useAsk.ts";
import { Segments } from "../../ui/Segments.tsx";
import type { TokenView } from "../../wire.ts";
import { SchemaForm } from "../forms/SchemaForm.tsx";
import {
  blankOf,
  type Data,
  defaultOf,
  describeValue,
  fieldOf,
  only,
  propertiesOf,
  type Schema,
  shapeOf,
  titleOf,
} from "../forms/schema.ts";
import { Extras } from "./Extras.tsx";
import { ItemList } from "./ItemList.tsx";
import { MoreFields } from "./MoreFields.tsx";
import "./gear.css";

/** What the rules take a sheet to describe, and for an object its `prop`, even where the sheet does not say. */
export interface Reading {
  body: TokenView["body"];
  prop: Data | null;
}

/** While a sheet is not valid, the last reading stands. */
export function useReading(sheet: Data, first: Reading["body"] = "person"): Reading {
  const { answer } = useAsk({ type: "describe", kind: "sheet", data: sheet });
  const last = useRef<Reading>({ body: first, prop: null });
  if (answer?.body) last.current = { body: answer.body, prop: answer.prop ?? null };
  return {
    body: (sheet.body as Reading["body"]) ?? last.current.body,
    prop: (sheet.prop as Data) ?? last.current.prop,
  };
}

/** The fields that are neither a list nor about what kind of thing it is. */
const plainFields = (sheet: Schema | Data): Schema =>
  only(sheet, (name, field) => !shapeOf(field).control && name !== "body" && name !== "prop");

/** A figure that is empty unless it is given is a button until then, which keeps a plain fighter's form short. */
function PlainFields({ form, value, onChange }: { form: Schema; value: Data; onChange: (sheet: Data) => void }) {
  const opened = useRef(new Set<string>()).current;
  const [added, setAdded] = useState("");
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (added) box.current?.querySelector<HTMLElement>(":scope > .fields > :last-child :is(input, select)")?.focus();
  }, [added]);
  // The list of weapons does all that a sheet's one `weapon` does, so that is shown only where it is given.
  const listed = fieldOf(useTable().rules?.sheet, "weapons").control === "weapons";
  const superseded = (name: string) => listed && name === "weapon";
  const isOptional = (name: string, field: Schema) =>
    defaultOf(field) === null && (!shapeOf(field).enum || superseded(name));
  const optional = propertiesOf(form).filter(([name, field]) => isOptional(name, field));
  for (const [name] of optional) if ((value[name] ?? null) !== null) opened.add(name);
  const fields = propertiesOf(only(form, (name, field) => !isOptional(name, field)));
  const given = [...opened].flatMap((name) => optional.filter(([each]) => each === name));
  const add = (name: string) => {
    const field = fieldOf(form, name);
    opened.add(name);
    setAdded(name);
    if (field.properties) onChange({ ...value, [name]: blankOf(field) });
  };
  return (
    <div class="stack" ref={box}>
      <SchemaForm
        schema={{ properties: Object.fromEntries([...fields, ...given]) }}
        value={value}
        onChange={onChange}
      />
      <MoreFields
        label="Add to the sheet"
        fields={optional.filter(([name]) => !opened.has(name) && !superseded(name))}
        onAdd={add}
      />
    </div>
  );
}

function PropFields({ field, prop, onChange }: { field: Schema; prop: Data; onChange: (prop: Data) => void }) {
  return (
    <>
      <SchemaForm schema={only(field, (name) => name !== "weapon")} value={prop} onChange={onChange} />
      <ItemList
        kind="weapon"
        title="As a weapon"
        items={prop.weapon ? [prop.weapon as Data] : []}
        most={1}
        onChange={([weapon = null]) => onChange({ ...prop, weapon })}
      />
    </>
  );
}

interface Props {
  value: Data;
  reading: Reading;
  onChange: (sheet: Data) => void;
}

export function SheetForm({ value, reading: { body, prop }, onChange }: Props) {
  const { rules, isGm } = useTable();
  if (!rules) return null;
  const set = (name: string) => (next: unknown) => onChange({ ...value, [name]: next });
  const bodies = fieldOf(rules.sheet, "body");
  const lists = propertiesOf(rules.sheet).map(([name, schema]) => {
    const field = shapeOf(schema);
    if (field.control !== "weapons" && field.control !== "powers") return null;
    const kind = field.control === "weapons" ? "weapon" : "power";
    const items = (value[name] ?? []) as Data[];
    return (
      <ItemList
        key={name}
        kind={kind}
        title={titleOf(name, schema)}
        items={items}
        most={field.maxItems}
        onChange={set(name)}
      />
    );
  });
  const fighter = (
    <>
      <PlainFields form={plainFields(rules.sheet)} value={value} onChange={onChange} />
      {lists}
    </>
  );
  const extras = fieldOf(rules.sheet, "extras");
  return (
    <>
      <header class="sheet-head">
        <h3 class="eyebrow grow">{rules.name} sheet</h3>
        {bodies.enum && (
          <Segments
            label="Body"
            // No player can play an object.
            options={bodies.enum
              .filter((each) => isGm || each !== "object" || each === body)
              .map((each) => [String(each), describeValue(bodies, each)] as const)}
            value={body}
            onChange={set("body")}
          />
        )}
      </header>
      {body === "object" ? (
        <PropFields field={fieldOf(rules.sheet, "prop")} prop={prop ?? {}} onChange={set("prop")} />
      ) : (
        fighter
      )}
      {extras.control && (
        <Extras field={extras} start={(value.extras ?? null) as Data | null} onChange={set("extras")} />
      )}
      {body === "object" && (
        <details class="sheet-rest" onInvalidCapture={({ currentTarget }) => currentTarget.setAttribute("open", "")}>
          <summary>The rest of the sheet</summary>
          <div class="stack">{fighter}</div>
        </details>
      )}
    </>
  );
}
