import { Plus, Trash } from "lucide-preact";
import { useRef, useState } from "preact/hooks";
import { Button, IconButton } from "../../ui/Button.tsx";
import { focusOnce } from "../../ui/focus.ts";
import type { Data, Shape } from "../forms/schema.ts";
import { ListHead } from "./ItemList.tsx";

interface Row {
  key: number;
  label: string;
  text: string;
  value: unknown;
  added?: boolean;
}

/** A number, unless that would lose something of what was typed, as with "007" or "1.10". */
function read(text: string): string | number {
  const digits = text.trim().replace(/^\+/, "").replace("−", "-");
  return /^-?[\d.]{1,15}$/.test(digits) && String(Number(digits)) === digits ? Number(digits) : text;
}

interface Props {
  field: Shape;
  /** Read once: rows that are half typed have no place in it. */
  start: Data | null;
  onChange: (extras: Data | null) => void;
}

/** Whatever else a group tracks, as labels and values. */
export function Extras({ field, start, onChange }: Props) {
  const [rows, setRows] = useState<Row[]>(() =>
    Object.entries(start ?? {}).map(([label, value], key) => ({ key, label, text: String(value), value })),
  );
  const keys = useRef(rows.length);
  const change = (next: Row[]) => {
    setRows(next);
    const named = next.filter(({ label }) => label.trim());
    onChange(named.length ? Object.fromEntries(named.map(({ label, value }) => [label.trim(), value])) : null);
  };
  const fault = ({ label, text }: Row, index: number) => {
    if (!label.trim()) return text ? "Give this value a label." : "";
    const taken = rows.slice(0, index).some((row) => row.label.trim() === label.trim());
    return taken ? "Another extra has this label." : "";
  };
  const add = () => setRows([...rows, { key: keys.current++, label: "", text: "", value: "", added: true }]);
  return (
    <section aria-label="Extras">
      <ListHead title="Extras" count={rows.length}>
        <Button
          small
          icon={Plus}
          aria-label="Add an extra"
          disabled={rows.length >= (field.maxProperties ?? Infinity)}
          onClick={add}
        >
          Add
        </Button>
      </ListHead>
      <ul class="extras">
        {rows.map((row, index) => (
          <li key={row.key} ref={(item) => item?.querySelector("input")?.setCustomValidity(fault(row, index))}>
            <input
              type="text"
              ref={row.added ? focusOnce : undefined}
              aria-label={`Label ${index + 1}`}
              placeholder="Label"
              maxLength={80}
              value={row.label}
              onInput={({ currentTarget: { value: label } }) => change(rows.with(index, { ...row, label }))}
            />
            <input
              type="text"
              aria-label={`Value ${index + 1}`}
              placeholder="Value"
              maxLength={300}
              value={row.text}
              onInput={({ currentTarget: { value: text } }) =>
                change(rows.with(index, { ...row, text, value: read(text) }))
              }
            />
            <IconButton
              small
              icon={Trash}
              label={`Remove ${row.label || "this extra"}`}
              onClick={() => change(rows.toSpliced(index, 1))}
            />
          </li>
        ))}
      </ul>
      {rows.length > 0 && <p class="list-hint">{field.description}</p>}
    </section>
  );
}
