import { DatabaseBackup, FileUp, Swords } from "lucide-preact";
import { useState } from "preact/hooks";
import { useDrops } from "../../features/uploads/drops.tsx";
import { FileButton, UploadBar } from "../../features/uploads/FileControls.tsx";
import { useUploads } from "../../features/uploads/useUploads.ts";
import type { Connection } from "../../net/connection.ts";
import { dated } from "../../ui/format.ts";
import { Icon } from "../../ui/Icon.tsx";
import { Nothing, Problem } from "../../ui/Notices.tsx";
import type { BackupsView, TableListing, TablesAnswer } from "../../wire.ts";
import { type RowProps, TableRow } from "./TableRow.tsx";

interface Props {
  connection: Connection;
  answer: TablesAnswer;
  /** The table that was made last. */
  fresh: string | null;
  send: RowProps["send"];
  /** Asks for the tables again, and marks a new one. */
  refresh: (made?: string | null) => Promise<void>;
}

function Backups({ backups: { automatic, folder, latest, problem } }: { backups: BackupsView }) {
  if (problem) return <Problem text={`The automatic backup failed. ${problem}`} />;
  if (!automatic) return null;
  return (
    <p class="host-backups muted small">
      <Icon icon={DatabaseBackup} size={14} />
      <span>
        {latest ? `Last backed up ${dated(latest)}, to` : "Automatic backups go to"} <code>{folder}</code>
      </span>
    </p>
  );
}

export function TableList({ connection, answer, fresh, send, refresh }: Props) {
  const uploads = useUploads(connection);
  const [deleted, setDeleted] = useState<{ name: string; backup: string } | null>(null);
  const bringIn = async (files: File[]) => {
    setDeleted(null);
    for (const file of files) {
      const done = await uploads.run(async (upload) =>
        connection.attempt({ type: "table.import", upload: await upload(file) }),
      );
      if (!done) return;
      await refresh(done.created);
    }
  };
  useDrops("Drop an exported table to import it", bringIn);
  const remove = async ({ table, name }: TableListing) => {
    const done = await connection.send({ type: "table.delete", table });
    if (done) setDeleted({ name, backup: done.created ?? answer.backups.folder });
    await refresh();
  };
  const rows = (tables: TableListing[]) => (
    <ul>
      {tables.map((table) => (
        <TableRow
          key={table.table}
          table={table}
          rulesName={answer.rule_sets.find(({ rules }) => rules === table.rules)?.name ?? "Rules not installed"}
          fresh={table.table === fresh}
          send={send}
          onDelete={() => remove(table)}
        />
      ))}
    </ul>
  );
  const latest = ({ played, imported }: TableListing) => Math.max(played, imported ?? 0);
  const tables = answer.tables.toSorted((a, b) => latest(b) - latest(a));
  const archived = tables.filter((table) => table.archived);
  return (
    <>
      <div class="row">
        <h2 class="eyebrow grow">Your tables</h2>
        <FileButton icon={FileUp} variant="quiet" small multiple disabled={uploads.busy} onFiles={bringIn}>
          {uploads.busy ? "Importing…" : "Import a table"}
        </FileButton>
      </div>
      <UploadBar progress={uploads.progress} onCancel={uploads.cancel} connection={connection} />
      <Problem text={uploads.refusal} />
      {deleted && (
        <p class="advice host-backups" role="status">
          <Icon icon={DatabaseBackup} />
          <span>
            Deleted {deleted.name}. Its backup is <code>{deleted.backup}</code>
          </span>
        </p>
      )}
      {tables.length === 0 && <Nothing icon={Swords}>No tables yet. Name one and pick its rules.</Nothing>}
      {rows(tables.filter((table) => !table.archived))}
      {archived.length > 0 && (
        <details class="host-archive">
          <summary class="eyebrow">Archived ({archived.length})</summary>
          <p class="muted small">These are only put away: nothing is lost, and their links still work.</p>
          {rows(archived)}
        </details>
      )}
      <Backups backups={answer.backups} />
    </>
  );
}
