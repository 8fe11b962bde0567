import { Plus } from "lucide-preact";
import { Button } from "../../ui/Button.tsx";
import { type Schema, shapeOf, titleOf } from "../forms/schema.ts";

interface Props {
  label: string;
  fields: [name: string, schema: Schema][];
  onAdd: (name: string) => void;
}

/** The fields that a form leaves out until they are wanted, as a button each. */
export function MoreFields({ label, fields, onAdd }: Props) {
  if (!fields.length) return null;
  return (
    <fieldset class="item-more" aria-label={label}>
      {fields.map(([name, field]) => (
        <Button
          small
          key={name}
          icon={Plus}
          data-add={name}
          title={shapeOf(field).description}
          onClick={() => onAdd(name)}
        >
          {titleOf(name, field)}
        </Button>
      ))}
    </fieldset>
  );
}
