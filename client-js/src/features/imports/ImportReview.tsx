import { Check, CircleAlert, FileText, Image, ImagePlus, Map as MapIcon, Minus, UsersRound } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { useTable } from "../../store/table.ts";
import { Button } from "../../ui/Button.tsx";
import { type Closable, Dialog } from "../../ui/Dialog.tsx";
import { counted } from "../../ui/format.ts";
import { Icon } from "../../ui/Icon.tsx";
import { Problem } from "../../ui/Notices.tsx";
import { Segments } from "../../ui/Segments.tsx";
import { toast } from "../../ui/Toasts.tsx";
import type { ImportPreview } from "../../wire.ts";
import { openLineUp } from "../grid/LineUp.tsx";
import { selectNewcomers } from "../tokens/selection.ts";
import { useDrops } from "../uploads/drops.tsx";
import { FileButton, UploadBar } from "../uploads/FileControls.tsx";
import { fileSize, isPicture, PICTURE_TYPES, useLocalPicture } from "../uploads/files.ts";
import { type Upload, useUploads } from "../uploads/useUploads.ts";
import { Findings } from "./Findings.tsx";
import type { Where } from "./Landing.tsx";
import { RosterReview } from "./RosterReview.tsx";
import { type Choices, mappings, useChoices } from "./useChoices.ts";

const ICONS = { map: MapIcon, picture: Image, roster: UsersRound };
const MOST_NAMED = 40;
/** A longer list is a bestiary to choose from, and not an encounter. */
const MOST_PLACED = 60;
/** Milliseconds without a change, before the file is read again. */
const PAUSE = 200;
const DESTINATIONS = [
  ["new", "As a new scene"],
  ["here", "Under this scene"],
] as const;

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

function outcome({ fighters, roster }: ImportPreview, tense: "past" | "present"): string {
  const known = roster?.existing === "add" ? 0 : (roster?.rows.reduce((sum, row) => sum + row.known, 0) ?? 0);
  const added = fighters.length - known;
  const joins = tense === "past" ? "joined" : "will join";
  const updated = known > 0 && roster?.existing === "update";
  return [
    (added > 0 || !updated) && `${counted(added, "fighter")} ${joins} the roster.`,
    updated && `${counted(known, "fighter")} ${tense === "past" ? (known > 1 ? "were" : "was") : "will be"} updated.`,
  ]
    .filter(Boolean)
    .join(" ");
}

interface Read {
  preview: ImportPreview;
  picture: File | null;
  /** Those that it was read by. */
  choices: Choices;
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
  const [read, setRead] = useState<Read | null>(null);
  const [moved, setWhere] = useState<Where | null>(null);
  const [destination, setDestination] = useState<"new" | "here">("new");
  const chooser = useChoices();
  const { choices } = chooser;
  const { preview, picture = null } = read ?? {};
  const roster = preview?.roster;
  const where = moved ?? { place: (roster?.rows.length ?? 0) <= MOST_PLACED, at: null, side: "", hidden: false };
  const thumbnail = useLocalPicture(preview?.kind === "picture" ? file : picture);
  const sendBoth = async (upload: Upload, beside: File | null) => ({
    upload: await upload(file),
    picture: beside && (await upload(beside)),
    choices,
  });
  const kindOf = ({ format }: ImportPreview) => `${store.view.table.rules}:${format}`;
  const examine = async (beside: File | null) => {
    const answer = await run(async (upload) => store.ask({ type: "import", ...(await sendBoth(upload, beside)) }));
    if (!answer) return;
    setRead({ preview: answer, picture: beside, choices });
    const found = !beside && pictureFor(file, answer, later);
    if (found) examine(found);
    const recalled = answer.roster?.unmapped && !choices.columns.length ? mappings.recall(kindOf(answer)) : [];
    if (recalled.length) chooser.map(recalled);
  };
  useEffect(() => {
    const timer = setTimeout(() => examine(choices.part === read?.choices.part ? picture : null), read ? PAUSE : 0);
    return () => clearTimeout(timer);
  }, [choices]);
  const takesPicture = preview?.kind === "map";
  useDrops(takesPicture ? "Drop the map’s picture, or another file" : "Drop to import this instead", (files) =>
    takesPicture && isPicture(files[0]) ? examine(files[0]) : onFiles(files),
  );

  const current = read?.choices === choices && !busy;
  const unreadPart = Boolean(refusal) && read?.choices.part !== choices.part;
  const faulty = roster?.rows.filter(({ faults }) => faults.length).length ?? 0;
  const empty = Boolean(roster) && !preview?.fighters.length;
  const apply = async () => {
    if (!preview || empty) return;
    const landing = roster ? { ...where, at: where.place ? where.at : null, side: where.side.trim() || null } : {};
    const before = store.tokens;
    const chosen = { ...choices, part: preview.part ?? null };
    const done = await run(async (upload) =>
      store.attempt(
        destination === "here"
          ? { type: "scene.picture", upload: await upload(file) }
          : { type: "import.apply", ...(await sendBoth(upload, picture)), ...landing, choices: chosen },
      ),
    );
    if (!done) return;
    onNext(picture);
    if (preview.kind === "picture") openLineUp();
    if (roster?.unmapped) mappings.remember(kindOf(preview), choices.columns);
    if (roster && store.combat && where.place) selectNewcomers(store, before);
    if (roster) toast(outcome(preview, "past"));
  };
  // A click that comes before the preview has caught up with a change waits for it, but never past a new fault.
  const [pressed, setPressed] = useState<{ faulty: number } | null>(null);
  useEffect(() => {
    if (!pressed || !(current || refusal)) return;
    setPressed(null);
    if (current && faulty <= pressed.faulty) apply();
  }, [pressed, current, refusal]);
  const submit = () => (current ? apply() : preview && read?.choices !== choices && setPressed({ faulty }));
  const waiting = later.filter((other) => other !== picture).length;
  const footer = (
    <>
      {preview && roster && (
        <span class="grow small import-outcome" role="status">
          {outcome(preview, "present")}{" "}
          {faulty > 0 && (
            <span class="error">
              {counted(faulty, "row")} with a fault {faulty > 1 ? "are" : "is"} left out.
            </span>
          )}
        </span>
      )}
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
          aria-disabled={(busy && read?.choices === choices) || !preview || empty || unreadPart}
          autofocus
        >
          {preview?.wants_picture ? "Import without the picture" : "Import"}
        </Button>
      )}
    </>
  );
  const stop = () => (preview ? cancel() : onFiles([]));
  const about = [
    preview?.format,
    preview && preview.name !== file.name && file.name,
    fileSize(file.size),
    picture && `with ${picture.name}`,
  ];
  return (
    <Dialog
      title="Import"
      size={roster ? "large" : "medium"}
      unsaved={choices.mends.length > 0 || (choices.columns.length > 0 && !roster?.unmapped)}
      onClose={onClose}
      onSubmit={submit}
      footer={footer}
    >
      <div class="stack import-review" aria-busy={busy && !roster}>
        <div class="row">
          <span class="emblem">
            <Icon icon={preview ? ICONS[preview.kind] : FileText} size={18} />
          </span>
          <div class="grow">
            <h3 class="truncate">{preview?.name ?? file.name}</h3>
            <p class="muted small">{about.filter(Boolean).join(" · ")}</p>
          </div>
          {preview?.parts && preview.parts.length > 0 && (
            <select
              class="import-part"
              aria-label="Which part of the file"
              value={choices.part ?? preview.part ?? ""}
              onChange={(event) => chooser.choosePart(event.currentTarget.value)}
            >
              {preview.parts.map((part) => (
                <option key={part}>{part}</option>
              ))}
            </select>
          )}
        </div>
        {roster && <Problem text={refusal} />}
        {thumbnail && <img class="import-picture" src={thumbnail} alt="" />}
        {preview && !roster && !unreadPart && <Contents preview={preview} />}
        {roster && (
          <RosterReview
            key={preview.part}
            {...{ roster, chooser, where }}
            leaves={preview.leaves.filter((line) => !line.startsWith("Skipped:"))}
            onWhere={setWhere}
          />
        )}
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
        {preview && preview.kind !== "roster" && (
          <p class="muted small">
            {destination === "new"
              ? "It becomes a new scene, which you prepare in private until you show it."
              : `It becomes the picture of “${store.view.scene?.name}”${store.view.scene?.shown ? ", which the players see at once" : ""}.`}
          </p>
        )}
        <UploadBar progress={progress} onCancel={stop} />
        <p class="muted small import-status" role="status">
          {busy && !progress && !roster && "Reading the file…"}
        </p>
        {!roster && <Problem text={refusal} />}
      </div>
    </Dialog>
  );
}
