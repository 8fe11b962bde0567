import { pictureAddress } from "../../ui/pictures.ts";
import "./Thumbnail.css";

/** A scene's picture, or bare squares if it has none. */
export function Thumbnail({ picture }: { picture: string | null }) {
  return (
    <span class="thumbnail">
      {picture && <img src={pictureAddress(picture)} alt="" loading="lazy" decoding="async" draggable={false} />}
    </span>
  );
}
