import { Check, CircleAlert, FileText, Image, ImagePlus, Map as MapIcon, Minus, UsersRound } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { useTable } from "../../store/table.ts";
import { Button } from "../../ui/Button.tsx";
import { type Closable, Dialog } from "../../ui/Dialog.tsx";
import { counted } from "../../ui/format.ts";
import { Icon, type IconSource } from "../../ui/Icon.tsx";
import { Problem } from "../../ui/Notices.tsx";
import { Segments } from "../../ui/Segments.tsx";
import { Switch } from "../../ui/Switch.tsx";
import { toast } from "../../ui/Toasts.tsx";
import type { ImportPreview } from "../../wire.ts";
import { openLineUp } from "../grid/LineUp.tsx";
import { useDrops } from "../uploads/drops.tsx";
import { FileButton, UploadBar } from "../uploads/FileControls.tsx";
import { fileSize, isPicture, PICTURE_TYPES, useLocalPicture } from "../uploads/files.ts";
import { type Upload, useUploads } from "../uploads/useUploads.ts";

const ICONS = { map: MapIcon, picture: Image, roster: UsersRound };
const MOST_NAMED = 40;
const DESTINATIONS = [
  ["new", "As a new scene"],
  ["here", "Under this scene"],
] as const;

function Findings({ title, icon, tone, lines }: { title: string; icon: IconSource; tone: string; lines: string[] }) {
  if (!lines.length) return null;
  return (
    <section class={`import-findings ${tone}`} aria-label={title}>
      <h3 class="eyebrow">{title}</h3>
      <ul>
        {lines.map((line) => (
          <li key={line}>
            <Icon icon={icon} size={15} />
            {line}
          </li>
        ))}
      </ul>
    </section>
  );
}

function Contents({ preview: { brings, leaves, warnings, fighters } }: { preview: ImportPreview }) {
  return (
    <>
      <div class="import-columns">
        <Findings title="Comes in" icon={Check} tone="comes" lines={brings} />
        <Findings title="Left out" icon={Minus} tone="left" lines={leaves} />
      </div>
      {fighters.length > 0 && (
        <ul class="import-names" aria-label="Fighters">
          {fighters.slice(0, MOST_NAMED).map((name, index) => (
            <li key={index} class="truncate">
              {name}
            </li>
          ))}
          {fighters.length > MOST_NAMED && <li class="muted">and {fighters.length - MOST_NAMED} more</li>}
        </ul>
      )}
      <Findings title="Check afterwards" icon={CircleAlert} tone="check" lines={warnings} />
    </>
  );
}

/** Of the pictures that came with a map: the one that it names, or is named after, or the only one if it lacks its own. */
function pictureFor(map: File, { kind, wants_picture }: ImportPreview, others: File[]): File | undefined {
  const stem = (name: string) => name.replace(/\.\w+$/, "").toLowerCase();
  const pictures = kind === "map" ? others.filter(isPicture) : [];
  const named = (name: string | null) => pictures.find((picture) => name && stem(picture.name) === stem(name));
  return named(wants_picture) ?? named(map.name) ?? (wants_picture && pictures.length === 1 ? pictures[0] : undefined);
}

interface Props extends Closable {
  file: File;
  /** The other files that came with it. */
  later: File[];
  onFiles: (files: File[]) => void;
  /** This file is done with, and so is the picture that it took. */
  onNext: (picture: File | null) => void;
}

/** Sends one file, shows what the server makes of it, and brings it in. */
export function ImportReview({ file, later, onFiles, onNext, onClose }: Props) {
  const store = useTable();
  const { run, cancel, progress, busy, refusal } = useUploads();
  const [read, setRead] = useState<{ preview: ImportPreview; picture: File | null } | null>(null);
  const [place, setPlace] = useState(true);
  const [destination, setDestination] = useState<"new" | "here">("new");
  const { preview, picture = null } = read ?? {};
  const thumbnail = useLocalPicture(preview?.kind === "picture" ? file : picture);
  const sendBoth = async (upload: Upload, beside: File | null) => ({
    upload: await upload(file),
    picture: beside && (await upload(beside)),
  });
  const examine = async (beside: File | null) => {
    const answer = await run(async (upload) => store.ask({ type: "import", ...(await sendBoth(upload, beside)) }));
    if (!answer) return;
    setRead({ preview: answer, picture: beside });
    const found = !beside && pictureFor(file, answer, later);
    if (found) examine(found);
  };
  useEffect(() => void examine(null), []);
  const takesPicture = preview?.kind === "map";
  useDrops(takesPicture ? "Drop the map’s picture, or another file" : "Drop to import this instead", (files) =>
    takesPicture && isPicture(files[0]) ? examine(files[0]) : onFiles(files),
  );

  const apply = async () => {
    if (!preview || busy) return;
    const done = await run(async (upload) =>
      store.attempt(
        destination === "here"
          ? { type: "scene.picture", upload: await upload(file) }
          : { type: "import.apply", ...(await sendBoth(upload, picture)), place },
      ),
    );
    if (!done) return;
    onNext(picture);
    if (preview.kind === "picture") openLineUp();
    if (preview.kind === "roster") toast(`${counted(preview.fighters.length, "fighter")} joined the roster.`);
  };
  const waiting = later.filter((other) => other !== picture).length;
  const footer = (
    <>
      {waiting > 0 && <span class="grow muted small">Then {counted(waiting, "more file")}</span>}
      <Button onClick={() => onNext(picture)}>{waiting ? "Skip" : "Cancel"}</Button>
      {!preview && refusal ? (
        <Button variant="primary" onClick={() => onFiles([])}>
          Try another
        </Button>
      ) : (
        <Button
          type="submit"
          variant={preview?.wants_picture ? "plain" : "primary"}
          aria-disabled={busy || !preview}
          autofocus
        >
          {preview?.wants_picture ? "Import without the picture" : "Import"}
        </Button>
      )}
    </>
  );
  const stop = () => (preview ? cancel() : onFiles([]));
  const about = [preview?.format, preview && file.name, fileSize(file.size), picture && `with ${picture.name}`];
  return (
    <Dialog title="Import" onClose={onClose} onSubmit={apply} footer={footer}>
      <div class="stack import-review" aria-busy={busy}>
        <div class="row">
          <span class="emblem">
            <Icon icon={preview ? ICONS[preview.kind] : FileText} size={18} />
          </span>
          <div class="grow">
            <h3 class="truncate">{preview?.name ?? file.name}</h3>
            <p class="muted small">{about.filter(Boolean).join(" · ")}</p>
          </div>
        </div>
        {thumbnail && <img class="import-picture" src={thumbnail} alt="" />}
        {preview && <Contents preview={preview} />}
        {preview?.wants_picture && (
          <div class="import-target">
            <p>
              This map only names its picture: <b>{preview.wants_picture}</b>
            </p>
            <FileButton variant="primary" icon={ImagePlus} accept={PICTURE_TYPES} onFiles={([one]) => examine(one)}>
              Choose the picture
            </FileButton>
            <p class="muted small import-mouse">or drop it here</p>
          </div>
        )}
        {takesPicture && !preview.wants_picture && (
          <div class="row">
            <FileButton small icon={ImagePlus} accept={PICTURE_TYPES} onFiles={([one]) => examine(one)}>
              {picture ? "Choose another picture" : "Use a picture of your own"}
            </FileButton>
          </div>
        )}
        {preview?.kind === "picture" && (
          <Segments label="Where it goes" options={DESTINATIONS} value={destination} onChange={setDestination} />
        )}
        {preview?.kind === "roster" && (
          <Switch
            label={`Place them on “${store.view.scene?.name}”`}
            hint={
              store.view.scene?.shown ? "The players are looking at this scene." : "You are preparing it in private."
            }
            checked={place}
            onChange={setPlace}
          />
        )}
        {preview && preview.kind !== "roster" && (
          <p class="muted small">
            {destination === "new"
              ? "It becomes a new scene, which you prepare in private until you show it."
              : `It becomes the picture of “${store.view.scene?.name}”${store.view.scene?.shown ? ", which the players see at once" : ""}.`}
          </p>
        )}
        <UploadBar progress={progress} onCancel={stop} />
        <p class="muted small import-status" role="status">
          {busy && !progress && "Reading the file…"}
        </p>
        <Problem text={refusal} />
      </div>
    </Dialog>
  );
}
