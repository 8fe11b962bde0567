import { useId } from "preact/hooks";
import { useTable } from "../../store/table.ts";

interface Props {
  value: string;
  onChange: (side: string) => void;
  label?: string;
  placeholder?: string;
}

/** Any name makes a side. Those on the board are suggested. */
export function SideInput({ value, onChange, label, placeholder }: Props) {
  const id = useId();
  const sides = new Set(Object.values(useTable().tokens).map(({ side }) => side));
  return (
    <>
      <input
        type="text"
        list={id}
        maxLength={80}
        value={value}
        aria-label={label}
        placeholder={placeholder}
        onInput={(event) => onChange(event.currentTarget.value)}
      />
      <datalist id={id}>
        {[...sides].map((side) => (
          <option key={side} value={side} />
        ))}
      </datalist>
    </>
  );
}
