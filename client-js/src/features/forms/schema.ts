import { inWords, sentence } from "../../ui/format.ts";

export type Data = Record<string, unknown>;

/** The part of JSON Schema that rule sets use. */
export interface Schema {
  type?: string;
  title?: string;
  description?: string;
  default?: unknown;
  enum?: unknown[];
  labels?: Record<string, string>;
  minimum?: number;
  maximum?: number;
  maxLength?: number;
  minItems?: number;
  maxItems?: number;
  anyOf?: Schema[];
  properties?: Record<string, Schema>;
  required?: string[];
  items?: Schema;
  maxProperties?: number;
  /** A control of its own: "icon", "weapons", "powers", "effect" or "extras". */
  control?: string;
  /** By a neighbouring field, the values of it with which this one makes sense. */
  for?: Record<string, unknown[]>;
  /** It is in the rule set's unit. */
  distance?: boolean;
}

export interface Shape extends Schema {
  nullable: boolean;
  /** It takes a whole number as well as text. */
  numberOrText: boolean;
}

/** Folds `anyOf` into one schema. */
export function shapeOf(schema: Schema): Shape {
  const { anyOf = [], ...own } = schema;
  const kinds = anyOf.filter(({ type }) => type !== "null");
  const nullable = kinds.length < anyOf.length || Boolean(own.enum?.includes(null));
  if (kinds.length > 1 && !kinds.every((kind) => kind.enum)) {
    return { ...own, type: "string", nullable, numberOrText: true };
  }
  const merged: Schema = { ...kinds[0], ...own };
  const values = kinds.length > 1 ? kinds.flatMap((kind) => kind.enum) : merged.enum;
  return { ...merged, enum: values?.filter((value) => value !== null), nullable, numberOrText: false };
}

export function propertiesOf(schema: Schema | Data | null): [name: string, schema: Schema][] {
  return Object.entries((schema as Schema | null)?.properties ?? {});
}

export function titleOf(name: string, schema: Schema): string {
  return schema.title ?? inWords(name);
}

/** A first value that is not null. */
export function blankOf(shape: Shape): unknown {
  if (shape.enum) return shape.enum[0];
  if (shape.type === "object") return defaultsOf(shape);
  if (shape.type === "array") return [];
  if (shape.type === "boolean") return false;
  return shape.type === "string" ? "" : Math.max(0, shape.minimum ?? 0);
}

export function defaultOf(schema: Schema): unknown {
  if (schema.default !== undefined) return schema.default;
  const shape = shapeOf(schema);
  return shape.nullable ? null : blankOf(shape);
}

/** Every property of an object's schema, at its default. */
export function defaultsOf(schema: Schema | Data | null): Data {
  return Object.fromEntries(propertiesOf(schema).map(([name, property]) => [name, defaultOf(property)]));
}

export const same = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);

/** The schema of one property, with `anyOf` folded. */
export function fieldOf(schema: Schema | Data | null | undefined, name: string): Shape {
  return shapeOf((schema as Schema | undefined)?.properties?.[name] ?? {});
}

/** A form of some of the fields. */
export function only(schema: Schema | Data, keep: (name: string, field: Schema) => boolean): Schema {
  return {
    ...schema,
    properties: Object.fromEntries(propertiesOf(schema).filter(([name, field]) => keep(name, field))),
  };
}

/** The fields that make sense beside the values of the others. */
export function suited(schema: Schema | Data, value: Data): Schema {
  const values = { ...defaultsOf(schema), ...value };
  return only(schema, (_, field) =>
    Object.entries(shapeOf(field).for ?? {}).every(([name, kinds]) => kinds.includes(values[name])),
  );
}

/** What the form shows, and so what is sent. What was typed for another kind stays in `value`. */
export function shown(schema: Schema | Data, value: Data): Data {
  const { properties = {}, required = [] } = suited(schema, value);
  const given = Object.entries(properties).filter(([name]) => value[name] !== undefined || required.includes(name));
  return Object.fromEntries(
    given.map(([name, field]) => {
      const [part, shape] = [value[name] === undefined ? defaultOf(field) : value[name], shapeOf(field)];
      return [name, part && shape.properties ? shown(shape, part as Data) : part];
    }),
  );
}

/** The nearest field of that name, which may be a part of another. */
function findField(schema: Schema, name: string): Schema | undefined {
  const fields = propertiesOf(shapeOf(shapeOf(schema).items ?? schema));
  return fields.find(([each]) => each === name)?.[1] ?? fields.map(([, field]) => findField(field, name)).find(Boolean);
}

/** A refusal, with each field called what the form calls it. */
export function inFormWords(schema: Schema | Data, refusal: string): string {
  const titled = (quoted: string, path: string) => {
    let within = schema as Schema;
    const titles = path.split(".").map((step) => {
      const [, name = "", index] = /^(\w+)(?:\[(\d+)\])?$/.exec(step) ?? [];
      const field = findField(within, name);
      if (!field) return null;
      within = shapeOf(index ? (shapeOf(field).items ?? {}) : field);
      return `${titleOf(name, field)}${index ? ` ${Number(index) + 1}` : ""}`;
    });
    return titles.includes(null) ? quoted : `“${titles.join(" › ")}”`;
  };
  return sentence(refusal.replace(/^Check the [^:]*: /, "").replace(/“([^”]*)”/g, titled));
}

/** A value in words, for reading. */
export function describeValue(schema: Schema, value: unknown): string {
  const shape = shapeOf(schema);
  if (value === null || value === undefined || value === "") return "–";
  if (typeof value === "boolean") return value ? "Yes" : "No";
  if (Array.isArray(value)) {
    const items = shape.items ?? {};
    return value.map((item) => describeValue(items, item)).join(items.properties ? "\n" : ", ") || "–";
  }
  if (typeof value === "object") {
    const parts = Object.entries(value).flatMap(([name, part]) => {
      const property = shape.properties?.[name] ?? {};
      const said = describeValue(property, part);
      return said === "–" ? [] : name === "name" ? said : `${titleOf(name, property)} ${said}`;
    });
    return parts.join(" · ") || "–";
  }
  return shape.labels?.[String(value)] ?? (shape.enum && typeof value === "string" ? inWords(value) : String(value));
}
