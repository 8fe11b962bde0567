import { gridLines } from "../../board/gridLines.ts";
import { pictureAddress } from "../../ui/pictures.ts";
import type { Grid } from "../../wire.ts";
import "./Thumbnail.css";

/** A scene's picture, or a patch of its bare grid if it has none. */
export function Thumbnail({ picture, kind }: { picture: string | null; kind: Grid["kind"] }) {
  return (
    <span class="thumbnail">
      <svg viewBox="150 150 1040 650" data-grid={kind} aria-hidden="true">
        <path d={gridLines({ kind, columns: 16, rows: 11, scale: 1, units: "m" }).join("")} />
      </svg>
      {picture && <img src={pictureAddress(picture)} alt="" loading="lazy" decoding="async" draggable={false} />}
    </span>
  );
}
