import { FileUp, Image, Map as MapIcon, UsersRound } from "lucide-preact";
import { useState } from "preact/hooks";
import { Button } from "../../ui/Button.tsx";
import { type Closable, Dialog, openDialog } from "../../ui/Dialog.tsx";
import { Field } from "../../ui/Field.tsx";
import { Icon } from "../../ui/Icon.tsx";
import { lazy } from "../../ui/lazy.tsx";
import { useDrops } from "../uploads/drops.tsx";
import { FileButton } from "../uploads/FileControls.tsx";
import { isPicture, pastedCells } from "../uploads/files.ts";
import "./ImportDialog.css";

const ImportReview = lazy(async () => (await import("./ImportReview.tsx")).ImportReview);

const KINDS = [
  [MapIcon, "A map", "Universal VTT (.dd2vtt, .df2vtt, .uvtt) or a Foundry scene, with its walls and doors"],
  [Image, "A picture", "PNG, JPEG or WebP. You then line up the grid on it"],
  [UsersRound, "A roster", "CSV, TSV or JSON, with a name column and any fields of the sheet"],
] as const;

export function openImport(files: File[] = []): void {
  openDialog((close) => <ImportDialog start={files} onClose={close} />);
}

/** Makes the whole page take maps and rosters. */
export function ImportOnDrop() {
  useDrops("Drop a map, a picture or a roster", openImport);
  return null;
}

/** Maps come first, to claim their pictures, and tables of fighters last, to land on the new scene. */
function inOrder(files: File[]): File[] {
  const rank = (file: File) => (isPicture(file) ? 1 : /\.(csv|tsv|txt)$/i.test(file.name) ? 2 : 0);
  return files.toSorted((a, b) => rank(a) - rank(b));
}

interface ChooseProps extends Closable {
  cells: string;
  onCells: (cells: string) => void;
  onFiles: (files: File[]) => void;
}

function Choose({ cells, onCells, onFiles, onClose }: ChooseProps) {
  useDrops("Drop to import", onFiles);
  const footer = cells.trim() && (
    <Button type="submit" variant="primary">
      Read these cells
    </Button>
  );
  return (
    <Dialog title="Import" onClose={onClose} onSubmit={() => onFiles([pastedCells(cells)])} footer={footer}>
      <div class="stack">
        <div class="import-target">
          <FileButton multiple autofocus variant="primary" icon={FileUp} onFiles={onFiles}>
            Choose files
          </FileButton>
          <p class="muted small import-mouse">or drop them anywhere on the page, at any time</p>
        </div>
        <ul class="import-kinds">
          {KINDS.map(([icon, title, about]) => (
            <li key={title}>
              <Icon icon={icon} size={18} />
              <b>{title}</b>
              <p class="muted small">{about}</p>
            </li>
          ))}
        </ul>
        <Field label="Or paste fighters from a spreadsheet" hint="Copy the row of headings too.">
          <textarea
            class="import-cells"
            rows={4}
            wrap="off"
            spellcheck={false}
            value={cells}
            onInput={(event) => onCells(event.currentTarget.value)}
          />
        </Field>
      </div>
    </Dialog>
  );
}

function ImportDialog({ start, onClose }: Closable & { start: File[] }) {
  const [queue, setQueue] = useState(() => inOrder(start));
  const [cells, setCells] = useState("");
  const [file, ...later] = queue;
  const take = (files: File[]) => setQueue(inOrder(files));
  if (!file) return <Choose cells={cells} onCells={setCells} onFiles={take} onClose={onClose} />;
  const next = (picture: File | null) => {
    const left = later.filter((other) => other !== picture);
    if (left.length) setQueue(left);
    else onClose();
  };
  return <ImportReview key={file} file={file} later={later} onFiles={take} onNext={next} onClose={onClose} />;
}
