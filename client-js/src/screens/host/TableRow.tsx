import { Archive, ArchiveRestore, CopyPlus, Crown, Ellipsis, Pencil, Share2, Swords, Trash2 } from "lucide-preact";
import { useState } from "preact/hooks";
import { ownLinkTo } from "../../features/links/address.ts";
import { TableLinks } from "../../features/links/Links.tsx";
import { Button, IconButton } from "../../ui/Button.tsx";
import { confirmDialog, Dialog } from "../../ui/Dialog.tsx";
import { TextField } from "../../ui/Field.tsx";
import { dated } from "../../ui/format.ts";
import { Icon } from "../../ui/Icon.tsx";
import { Menu, MenuItem } from "../../ui/Menu.tsx";
import type { AnyDo, TableListing } from "../../wire.ts";

export interface RowProps {
  table: TableListing;
  rulesName: string;
  fresh: boolean;
  /** Says whether it was done, and has shown why if not. */
  send: (command: AnyDo) => Promise<boolean>;
  onDelete: () => Promise<unknown>;
}

const focusItsButton = (row: HTMLElement | null) => row?.querySelector<HTMLElement>(".primary")?.focus();

function Rename({ table, send, onClose }: Pick<RowProps, "table" | "send"> & { onClose: () => void }) {
  const [name, setName] = useState(table.name);
  const submit = async () => {
    if (await send({ type: "table.rename", table: table.table, name: name.trim() })) onClose();
  };
  const footer = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button type="submit" variant="primary" disabled={!name.trim()}>
        Rename
      </Button>
    </>
  );
  return (
    <Dialog title="Rename the table" size="small" onClose={onClose} onSubmit={submit} footer={footer}>
      <TextField label="Name" value={name} onChange={setName} required autofocus />
    </Dialog>
  );
}

export function TableRow({ table, rulesName, fresh, send, onDelete }: RowProps) {
  const [dialog, setDialog] = useState<"links" | "rename" | null>(null);
  const [doing, setDoing] = useState<string | null>(null);
  const close = () => setDialog(null);
  const enter = () => window.open(ownLinkTo(table.keys.gm ?? ""), "_blank", "noopener");
  const slowly = (words: string, work: Promise<unknown>) => {
    setDoing(words);
    work.finally(() => setDoing(null));
  };
  const remove = async () => {
    const body =
      "Its links stop working, and anyone at it is dropped. Fracas first saves it and its library as files that you can import.";
    if (await confirmDialog({ title: `Delete ${table.name}?`, body, action: "Back up and delete", danger: true })) {
      slowly("Backing up and deleting…", onDelete());
    }
  };
  return (
    <li class={`host-table ${fresh ? "fresh" : ""}`} ref={fresh ? focusItsButton : undefined}>
      <span class="emblem">
        <Icon icon={table.archived ? Archive : Swords} size={18} />
      </span>
      <div class="grow">
        <h3 class="truncate">{table.name}</h3>
        <p class="muted small">{doing ?? `${rulesName} · last played ${dated(table.played)}`}</p>
        {table.imported && <span class="badge accent">Imported {dated(table.imported)}</span>}
      </div>
      <div class="row">
        <Button icon={Share2} variant="quiet" onClick={() => setDialog("links")}>
          Links
        </Button>
        <Button icon={Crown} variant={fresh ? "primary" : "plain"} onClick={enter}>
          Open as GM
        </Button>
        <Menu
          label={`More for ${table.name}`}
          trigger={(props) => <IconButton {...props} icon={Ellipsis} label={`More for ${table.name}`} tip="More" />}
        >
          <MenuItem icon={Pencil} onSelect={() => setDialog("rename")}>
            Rename
          </MenuItem>
          <MenuItem
            icon={CopyPlus}
            disabled={doing !== null}
            onSelect={() => slowly("Copying…", send({ type: "table.copy", table: table.table }))}
          >
            Make a copy
          </MenuItem>
          <MenuItem
            icon={table.archived ? ArchiveRestore : Archive}
            onSelect={() => send({ type: "table.archive", table: table.table, archived: !table.archived })}
          >
            {table.archived ? "Bring back" : "Archive"}
          </MenuItem>
          <hr />
          <MenuItem icon={Trash2} danger disabled={doing !== null} onSelect={remove}>
            Delete
          </MenuItem>
        </Menu>
      </div>
      {dialog === "links" && (
        <Dialog title={`Links to ${table.name}`} onClose={close}>
          <TableLinks keys={table.keys} />
        </Dialog>
      )}
      {dialog === "rename" && <Rename table={table} send={send} onClose={close} />}
    </li>
  );
}
