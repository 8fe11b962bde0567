import { Eye, Lock } from "lucide-preact";
import { Field } from "../../ui/Field.tsx";
import { Icon } from "../../ui/Icon.tsx";

interface ProseProps {
  label: string;
  placeholder: string;
  value: string;
  rows?: number;
  onChange: (value: string) => void;
}

export function Prose({ label, onChange, rows = 3, ...rest }: ProseProps) {
  return (
    <Field label={label}>
      <textarea
        rows={rows}
        maxLength={4000}
        autofocus
        onInput={(event) => onChange(event.currentTarget.value)}
        {...rest}
      />
    </Field>
  );
}

/** Says who will read what is about to be sent. */
export function Readers({ secret, children }: { secret: boolean; children: string }) {
  return (
    <p class={`request-readers ${secret ? "secret" : ""}`} aria-live="polite">
      <Icon icon={secret ? Lock : Eye} size={14} />
      <span class="grow">{children}</span>
    </p>
  );
}
