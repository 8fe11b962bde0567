import type { ComponentChildren } from "preact";
import { Button } from "../../ui/Button.tsx";
import { takeTool } from "./currentTool.ts";

interface Props {
  title: string;
  /** How to use it, in a line. */
  hint: ComponentChildren;
  children?: ComponentChildren;
}

/** The settings of the tool in hand. */
export function Panel({ title, hint, children }: Props) {
  return (
    <section class="tool-panel panel" aria-label={`${title} tool`}>
      <header class="row">
        <p class="grow small muted" aria-live="polite">
          <b>{title}</b> {hint}
        </p>
        <Button small onClick={() => takeTool("move")}>
          Done
        </Button>
      </header>
      {children && <div class="tool-settings">{children}</div>}
    </section>
  );
}
