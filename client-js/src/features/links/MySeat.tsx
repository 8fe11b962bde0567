import { RefreshCw, Smartphone } from "lucide-preact";
import { useState } from "preact/hooks";
import { useTable } from "../../store/table.ts";
import { IconButton } from "../../ui/Button.tsx";
import type { Closable } from "../../ui/Dialog.tsx";
import { TextField } from "../../ui/Field.tsx";
import type { LinkView } from "../../wire.ts";
import { CommandDialog } from "../forms/CommandDialog.tsx";
import { linkTo } from "./address.ts";
import { LinkRow, LoopbackAdvice } from "./Links.tsx";
import { useLinks } from "./useLinks.ts";

export function MySeat({ seat, onClose }: Closable & { seat: string }) {
  const store = useTable();
  const before = store.view.seats[seat]?.name ?? "";
  const [name, setName] = useState(before);
  const { replace } = useLinks();
  // The connection has the key, so the link is there while the server is not.
  const key = store.connection?.key.value;
  const link: LinkView | undefined = key ? { link: seat, kind: seat === "gm" ? "gm" : "seat", seat, key } : undefined;
  const changed = name.trim() !== "" && name.trim() !== before;
  return (
    <CommandDialog
      title="Your seat"
      size="medium"
      action="Rename"
      command={changed ? { type: "seat.edit", seat, name: name.trim() } : null}
      onClose={onClose}
    >
      <TextField label="Your name" value={name} onChange={setName} required />
      {link && (
        <ul class="ruled-list">
          <LinkRow
            name="your seat link"
            address={linkTo(link.key)}
            icon={Smartphone}
            title="Your seat link"
            hint="Open it on another device to play as yourself."
          >
            <IconButton
              icon={RefreshCw}
              label="Replace your seat link"
              onClick={() => replace(link, "your seat link")}
            />
          </LinkRow>
        </ul>
      )}
      <LoopbackAdvice />
    </CommandDialog>
  );
}
