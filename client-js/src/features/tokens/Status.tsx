import type { ComponentChildren } from "preact";
import { healthInWords } from "../../board/describeToken.ts";
import type { TokenView } from "../../wire.ts";
import { Marks } from "./Avatar.tsx";
import "./Status.css";

interface Props {
  token: TokenView;
  /** Gives the figures even of a fighter who is unhurt. */
  exact?: boolean;
  children?: ComponentChildren;
}

/** How a fighter is doing, in one line. */
export function Status({ token, exact, children }: Props) {
  const words = [healthInWords(token), (exact || token.health < 1) && token.sheet?.health];
  return (
    <p class="action-status">
      <span class="truncate">{[...new Set(words)].filter(Boolean).join(" · ")}</span>
      {children}
      <Marks token={token} />
    </p>
  );
}
