import { Icon, type IconSource } from "../../ui/Icon.tsx";

interface Props {
  title: string;
  icon: IconSource;
  tone: "comes" | "left" | "check";
  lines: string[];
}

export function Findings({ title, icon, tone, lines }: Props) {
  if (!lines.length) return null;
  return (
    <section class={`import-findings ${tone}`} aria-label={title}>
      <h3 class="eyebrow">{title}</h3>
      <ul>
        {lines.map((line) => (
          <li key={line}>
            <Icon icon={icon} size={15} />
            {line}
          </li>
        ))}
      </ul>
    </section>
  );
}
