import { Info } from "lucide-preact";
import { boxAround, CELL, centreOf, outlineOf, rimOf } from "../../board/geometry.ts";
import { useTable } from "../../store/table.ts";
import { counted, sentence } from "../../ui/format.ts";
import { Icon } from "../../ui/Icon.tsx";
import type { Description } from "../../wire.ts";
import { ItemLine } from "./ItemLine.tsx";

/** More cells than this are too small to tell apart. */
const MOST_RULED = 900;

function AreaPicture({ area, origin }: Description) {
  const grid = useTable().view.scene?.grid;
  if (!grid || !origin || !area.length) return null;
  const [x, y] = centreOf(grid, origin);
  const [left, top, right, bottom] = boxAround([[x, y], ...area.map((cell) => centreOf(grid, cell))], CELL);
  const dot = Math.max(CELL * 0.3, (right - left) / 45);
  return (
    <figure class="area-picture">
      <svg viewBox={`${left} ${top} ${right - left} ${bottom - top}`} aria-hidden="true">
        <path class={area.length > MOST_RULED ? "" : "ruled"} d={outlineOf(grid, area)} />
        <path class="rim" d={rimOf(grid, area)} />
        <circle cx={x} cy={y} r={dot} />
      </svg>
      <figcaption>{counted(area.length, "cell")} on this scene</figcaption>
    </figure>
  );
}

interface Props {
  name: string;
  described: Description | null;
  problem: string | null;
  /** Saving was tried, so the problem is no longer only advice. */
  refused: boolean;
}

/** What is being made, in the words that the table will read. */
export function Preview({ name, described, problem, refused }: Props) {
  return (
    <section class="item-preview" aria-label="Preview" aria-live="polite">
      <h3 class="eyebrow">Preview</h3>
      {problem ? (
        <p class={refused ? "problem" : "advice"}>
          <Icon icon={Info} />
          <span class="grow">{problem}</span>
        </p>
      ) : (
        described && (
          <>
            <ItemLine icon={described.icon} name={sentence(name)} summary={described.text} />
            <AreaPicture {...described} />
          </>
        )
      )}
    </section>
  );
}
