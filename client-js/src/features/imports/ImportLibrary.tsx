import { useEffect, useState } from "preact/hooks";
import { useTable } from "../../store/table.ts";
import { Button } from "../../ui/Button.tsx";
import { type Closable, Dialog } from "../../ui/Dialog.tsx";
import { Problem } from "../../ui/Notices.tsx";
import { toast } from "../../ui/Toasts.tsx";
import type { LibraryImport, LibraryPreview } from "../../wire.ts";
import { libraryChanges } from "../gear/keep.ts";
import { UploadBar } from "../uploads/FileControls.tsx";
import { useUploads } from "../uploads/useUploads.ts";

const MOST_NAMED = 12;

function Names({ title, names }: { title: string; names: string[] }) {
  if (!names.length) return null;
  return (
    <p>
      <b>
        {names.length} {title}:
      </b>{" "}
      <span class="muted">
        {names.slice(0, MOST_NAMED).join(", ")}
        {names.length > MOST_NAMED && ` and ${names.length - MOST_NAMED} more`}
      </span>
    </p>
  );
}

export function ImportLibrary({ file, onClose }: Closable & { file: File }) {
  const store = useTable();
  const { run, progress, busy, refusal } = useUploads();
  const [found, setFound] = useState<LibraryPreview | null>(null);
  useEffect(() => {
    run(async (upload) => store.ask({ type: "library-file", upload: await upload(file) })).then(setFound);
  }, []);
  const bringIn = (clashes: LibraryImport["clashes"]) => async () => {
    if (busy) return;
    if (!(await run(async (upload) => store.attempt({ type: "library.import", upload: await upload(file), clashes }))))
      return;
    libraryChanges.value += 1;
    toast(`${file.name} is in the library.`);
    onClose();
  };
  const footer = found?.clashes.length ? (
    <>
      <Button onClick={bringIn("replace")}>Use the file’s</Button>
      <Button variant="primary" onClick={bringIn("keep")}>
        Keep mine
      </Button>
    </>
  ) : found?.new.length ? (
    <Button variant="primary" aria-busy={busy} onClick={bringIn(null)}>
      Add to the library
    </Button>
  ) : (
    <Button onClick={onClose}>{busy ? "Cancel" : "Done"}</Button>
  );
  return (
    <Dialog title={`Import ${file.name}`} size="small" onClose={onClose} footer={footer}>
      <div class="stack">
        <UploadBar progress={progress} onCancel={onClose} />
        <Problem text={refusal} />
        {!found && busy && !progress && <p class="muted">Reading it…</p>}
        <Names title="new" names={found?.new ?? []} />
        <Names title="with a name that you have, but different" names={found?.clashes ?? []} />
        {found?.same ? <p class="muted">{found.same} already here, and the same.</p> : null}
      </div>
    </Dialog>
  );
}
