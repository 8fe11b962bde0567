import { inWords } from "../../ui/format.ts";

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
  maxItems?: number;
  anyOf?: Schema[];
  properties?: Record<string, Schema>;
  required?: string[];
  items?: Schema;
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
