import { Field } from "../../ui/Field.tsx";
import type { Grid } from "../../wire.ts";
import { SchemaControl } from "../forms/SchemaForm.tsx";
import type { Schema } from "../forms/schema.ts";
import { MOST_ACROSS } from "./lattice.ts";

const choice = (labels: Record<string, string>): Schema => ({ enum: Object.keys(labels), labels });
const COUNT: Schema = { type: "integer", minimum: 1, maximum: MOST_ACROSS };

const FIELDS: Record<keyof Grid, [label: string, schema: Schema]> = {
  kind: [
    "Grid",
    choice({
      square: "Squares",
      "hex-rows-odd": "Hex rows (pointed top), odd offset",
      "hex-rows-even": "Hex rows (pointed top), even offset",
      "hex-columns-odd": "Hex columns (flat top), odd offset",
      "hex-columns-even": "Hex columns (flat top), even offset",
    }),
  ],
  columns: ["Columns", COUNT],
  rows: ["Rows", COUNT],
  scale: ["One cell is", { type: "number", minimum: 0.01, maximum: 10_000 }],
  units: ["Units", choice({ m: "Metres", ft: "Feet" })],
  diagonal: ["A diagonal step costs", choice({ one: "One cell", alternate: "One and two by turns", two: "Two cells" })],
};

interface Props {
  grid: Grid;
  onChange: (grid: Grid) => void;
}

export function GridField({ name, grid, onChange }: Props & { name: keyof Grid }) {
  const [label, schema] = FIELDS[name];
  return (
    <Field label={label}>
      <SchemaControl
        schema={schema}
        value={{ diagonal: "one", ...grid }[name]}
        onChange={(value) => onChange({ ...grid, [name]: value })}
      />
    </Field>
  );
}

export function GridFields(props: Props) {
  return (
    <div class="grid-fields">
      <GridField name="kind" {...props} />
      <GridField name="columns" {...props} />
      <GridField name="rows" {...props} />
      <GridField name="scale" {...props} />
      <GridField name="units" {...props} />
      {props.grid.kind === "square" && <GridField name="diagonal" {...props} />}
    </div>
  );
}
