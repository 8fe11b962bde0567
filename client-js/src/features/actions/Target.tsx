import { ArrowLeftRight } from "lucide-preact";
import { useTable } from "../../store/table.ts";
import { IconButton } from "../../ui/Button.tsx";
import { Icon, type IconSource } from "../../ui/Icon.tsx";

interface Props {
  label: string;
  /** The words for choosing nobody. */
  none: string;
  icon: IconSource;
  fighters: string[];
  objects?: string[];
}

export function Target({ label, none, icon, fighters, objects = [] }: Props) {
  const store = useTable();
  const id = [...fighters, ...objects].find((each) => each === store.target.value) ?? "";
  const target = store.tokens[id];
  const aim = (event: Event) => {
    store.target.value = (event.currentTarget as HTMLSelectElement).value || null;
  };
  const option = (other: string) => (
    <option key={other} value={other}>
      {store.nameOf(other)} · {store.tokens[other]?.out ?? store.tokens[other]?.health_word}
    </option>
  );
  return (
    <div class="action-target">
      <Icon icon={icon} />
      <select aria-label={label} value={id} onChange={aim}>
        <option value="">{none}</option>
        {fighters.map(option)}
        {objects.length > 0 && <optgroup label="Objects">{objects.map(option)}</optgroup>}
      </select>
      {target?.yours && (
        <IconButton small icon={ArrowLeftRight} label={`Select ${target.name}`} onClick={() => store.select([id])} />
      )}
    </div>
  );
}
