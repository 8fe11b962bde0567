import { Download, FileUp, Image, Map as MapIcon, UsersRound } from "lucide-preact";
import { useState } from "preact/hooks";
import { saveFile } from "../../store/saveFile.ts";
import { useTable } from "../../store/table.ts";
import { Button } from "../../ui/Button.tsx";
import { type Closable, Dialog, openDialog } from "../../ui/Dialog.tsx";
import { Field } from "../../ui/Field.tsx";
import { Icon } from "../../ui/Icon.tsx";
import { lazy } from "../../ui/lazy.tsx";
import { useDrops } from "../uploads/drops.tsx";
import { FileButton } from "../uploads/FileControls.tsx";
import { isPicture, pastedText } from "../uploads/files.ts";
import { OwnFile } from "./OwnFiles.tsx";
import "./ImportDialog.css";

const ImportReview = lazy(async () => (await import("./ImportReview.tsx")).ImportReview);

const KINDS = [
  [MapIcon, "A map", "Universal VTT (.dd2vtt, .df2vtt, .uvtt) or a Foundry scene, with its walls and doors"],
  [Image, "A picture", "PNG, JPEG or WebP. You then line up the grid on it"],
  [UsersRound, "Fighters", "A workbook, CSV or JSON; stat blocks; Foundry actors or a Roll20 character"],
] as const;

export function openImport(files: File[] = []): void {
  openDialog((close) => <ImportDialog start={files} onClose={close} />);
}

/** Makes the whole page take maps and rosters. */
export function ImportOnDrop() {
  useDrops("Drop a map, a picture or fighters", openImport);
  return null;
}

/**
 * Foundry's actors come first, for a scene's tokens to use. Maps come before their pictures, to claim them, and tables
 * of fighters last, to land on the new scene.
 */
function inOrder(files: File[]): File[] {
  const rank = (file: File) =>
    /^fvtt-Actor/i.test(file.name)
      ? -1
      : isPicture(file)
        ? 1
        : /\.(csv|tsv|txt|md|xlsx?|ods)$/i.test(file.name)
          ? 2
          : 0;
  return files.toSorted((a, b) => rank(a) - rank(b));
}

interface ChooseProps extends Closable {
  cells: string;
  onCells: (cells: string) => void;
  onFiles: (files: File[]) => void;
}

function Choose({ cells, onCells, onFiles, onClose }: ChooseProps) {
  const store = useTable();
  useDrops("Drop to import", onFiles);
  const footer = cells.trim() && (
    <Button type="submit" variant="primary">
      {cells.includes("\t") ? "Read these cells" : "Read this text"}
    </Button>
  );
  return (
    <Dialog title="Import" onClose={onClose} onSubmit={() => onFiles([pastedText(cells)])} footer={footer}>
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
        <Field
          label="Or paste fighters"
          hint="Stat blocks, with any prose around them, or cells with their row of headings."
        >
          <textarea
            class="import-cells"
            rows={4}
            wrap="off"
            spellcheck={false}
            value={cells}
            onInput={(event) => onCells(event.currentTarget.value)}
          />
        </Field>
        <div class="row">
          <Button small icon={Download} onClick={() => saveFile(store, { type: "roster", template: true })}>
            Download a template
          </Button>
          <span class="grow muted small">to fill in with a spreadsheet</span>
        </div>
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
  return (
    <OwnFile key={file} file={file} onClose={() => next(null)}>
      <ImportReview file={file} later={later} onFiles={take} onNext={next} onClose={onClose} />
    </OwnFile>
  );
}
