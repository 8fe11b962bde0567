import { useState } from "preact/hooks";
import { useTable } from "../../store/table.ts";
import { confirmDiscard } from "../../ui/Dialog.tsx";
import { Field } from "../../ui/Field.tsx";
import type { StockFighter } from "../../wire.ts";

export const CREATURE_KINDS = [
  ["person", "People"],
  ["animal", "Animals"],
  ["monster", "Monsters"],
] as const;

interface Props {
  /** The sheet has been filled in by hand, so a pick asks before it replaces that. */
  typed: boolean;
  /** With undefined for a blank sheet. */
  onPick: (creature: StockFighter | undefined) => void;
}

export function StockField({ typed, onPick }: Props) {
  const stock = useTable().rules?.stock ?? [];
  const [picked, setPicked] = useState("");
  if (!stock.length) return null;
  const named = (wanted: string) => stock.find(({ name }) => name === wanted);
  const pick = async (name: string) => {
    setPicked(name);
    const loss = `Starting from ${name || "a blank sheet"} replaces the sheet that you have filled in.`;
    if (typed && !(await confirmDiscard(loss))) setPicked(picked);
    else onPick(named(name));
  };
  const groups = CREATURE_KINDS.map(
    ([id, title]) => [title, stock.filter(({ kind = "person" }) => kind === id)] as const,
  );
  return (
    <Field label="Start from" hint={named(picked)?.summary}>
      <select value={picked} onChange={(event) => pick(event.currentTarget.value)}>
        <option value="">A blank sheet</option>
        {groups
          .filter(([, creatures]) => creatures.length)
          .map(([title, creatures]) => (
            <optgroup key={title} label={title}>
              {creatures.map(({ name }) => (
                <option key={name}>{name}</option>
              ))}
            </optgroup>
          ))}
      </select>
    </Field>
  );
}
