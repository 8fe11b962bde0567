import { ImagePlus } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { Button } from "../../ui/Button.tsx";
import type { TokenView } from "../../wire.ts";
import { useDrops } from "../uploads/drops.tsx";
import { FileButton } from "../uploads/FileControls.tsx";
import { PICTURE_TYPES, useLocalPicture } from "../uploads/files.ts";
import { Avatar } from "./Avatar.tsx";

interface Props {
  token: Pick<TokenView, "name" | "side" | "portrait" | "icon">;
  /** A picture that is yet to be sent, null if the old one is to go, or undefined for no change. */
  chosen: File | null | undefined;
  onChange: (chosen: File | null | undefined) => void;
  /** Beside its buttons. */
  children?: ComponentChildren;
}

export function PortraitField({ token, chosen, onChange, children }: Props) {
  const preview = useLocalPicture(chosen);
  const portrait = chosen === undefined ? token.portrait : null;
  useDrops("Drop the portrait", ([file]) => onChange(file));
  return (
    <div class="row portrait-field">
      <Avatar token={{ ...token, portrait }} preview={preview} size={56} />
      {children}
      <FileButton small icon={ImagePlus} accept={PICTURE_TYPES} onFiles={([file]) => onChange(file)}>
        {chosen || portrait ? "Replace portrait" : "Add a portrait"}
      </FileButton>
      {(chosen || portrait) && (
        <Button
          small
          variant="quiet"
          aria-label="Remove portrait"
          onClick={() => onChange(token.portrait ? null : undefined)}
        >
          Remove
        </Button>
      )}
    </div>
  );
}
