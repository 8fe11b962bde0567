import type { ComponentChildren } from "preact";
import { sentence } from "../../ui/format.ts";
import { Icon } from "../../ui/Icon.tsx";
import "./ItemLine.css";

interface Props {
  icon: string;
  name: string;
  summary?: ComponentChildren;
  /** Badges, beside the name. */
  children?: ComponentChildren;
}

/** A weapon, a power or an effect in a list. */
export function ItemLine({ icon, name, summary = "", children }: Props) {
  return (
    <span class="item-line">
      <span class="item-emblem">
        <Icon icon={icon} size={18} />
      </span>
      <span class="grow">
        <span class="item-name">
          <b class="truncate">{sentence(name)}</b> {children}
        </span>{" "}
        <span class="item-summary">{typeof summary === "string" ? sentence(summary) : summary}</span>
      </span>
    </span>
  );
}
