import { FileUp, HeartCrack, Info } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { PARTY } from "../../board/sides.ts";
import { forTab } from "../../store/browserStorage.ts";
import { useTable } from "../../store/table.ts";
import { Button } from "../../ui/Button.tsx";
import { type Closable, confirmDiscard, Dialog } from "../../ui/Dialog.tsx";
import { TextField } from "../../ui/Field.tsx";
import { Icon } from "../../ui/Icon.tsx";
import { Problem } from "../../ui/Notices.tsx";
import type { StockFighter } from "../../wire.ts";
import { type Data, inFormWords } from "../forms/schema.ts";
import { SheetForm, useReading } from "../gear/SheetForm.tsx";
import { TokenIconButton } from "../tokens/LookFields.tsx";
import { PortraitField } from "../tokens/PortraitField.tsx";
import { StockField } from "../tokens/StockField.tsx";
import { useDrops } from "../uploads/drops.tsx";
import { FileButton, UploadBar } from "../uploads/FileControls.tsx";
import { isPicture } from "../uploads/files.ts";
import { useUploads } from "../uploads/useUploads.ts";

/** What the sheet began as. Wounds and notes stay with a file, or with the proposal that is `kept`. */
interface Origin {
  /** Rises whenever the whole sheet is replaced. */
  count: number;
  sheet: Data;
  file?: File;
  kept?: boolean;
  size?: number;
  health?: string;
  warnings?: string[];
  portrait?: File;
}

/** A player builds a character, starts from the stock or imports a file, and sends it to the GM. */
export function NewCharacter({ start, onClose }: Closable & { start?: File }) {
  const store = useTable();
  const [waiting] = useState(() =>
    Object.values(store.view.proposals).findLast(({ seat, fighter }) => seat === store.seat && !fighter),
  );
  const [origin, setOrigin] = useState<Origin>({ count: 0, sheet: waiting?.sheet ?? {}, kept: Boolean(waiting) });
  const draftKey = `character:${store.seat}`;
  const [draft] = useState<{ name?: string; sheet?: Data; icon?: string }>(() =>
    JSON.parse(forTab.get(draftKey) ?? "{}"),
  );
  const [name, setName] = useState(draft.name ?? waiting?.name ?? "");
  const [sheet, setSheet] = useState(draft.sheet ?? origin.sheet);
  const [icon, setIcon] = useState(draft.icon ?? waiting?.icon ?? null);
  // A phone reloads a page that has been in the background, as it is while its owner looks something up.
  useEffect(
    () => forTab.set(draftKey, origin.file ? null : JSON.stringify({ name, sheet, icon })),
    [name, sheet, icon],
  );
  useEffect(() => () => forTab.set(draftKey, null), []);
  /** A new picture, null for none, or undefined for that of the origin. */
  const [portrait, setPortrait] = useState<File | null>();
  const { run, cancel, progress, busy, refusal } = useUploads();
  const [sending, setSending] = useState(false);
  const reading = useReading(sheet);
  const typed = sheet !== origin.sheet;
  const begin = (next: Omit<Origin, "count">) => {
    setOrigin({ ...next, count: origin.count + 1 });
    setSheet(next.sheet);
  };
  const startFrom = (creature?: StockFighter) => {
    begin({ sheet: creature?.sheet ?? {}, size: creature?.size ?? 1 });
    setIcon(creature?.icon ?? null);
  };
  const take = async (file: File) => {
    if (isPicture(file)) return setPortrait(file);
    setSending(false);
    const found = await run(async (upload) => store.ask({ type: "character-file", upload: await upload(file) }));
    if (!found || (typed && !(await confirmDiscard(`${found.name} replaces the sheet that you have filled in.`))))
      return;
    const picture = found.portrait && new File([found.portrait as BlobPart], "portrait", { type: "image/webp" });
    begin({ ...found, file, portrait: picture ?? undefined });
    setName(found.name);
    setIcon(found.icon);
    if (picture) setPortrait(undefined);
  };
  useEffect(() => void (start && take(start)), []);
  useDrops("Drop a character or a portrait", ([file]) => take(file));
  const send = async () => {
    if (busy) return;
    setSending(true);
    const done = await run(async (upload) =>
      store.attempt({
        type: "character.propose",
        name: name.trim(),
        sheet,
        icon,
        size: origin.size,
        keep: origin.kept ?? false,
        upload: origin.file ? await upload(origin.file) : null,
        portrait: portrait && (await upload(portrait)),
      }),
    );
    if (done) onClose();
  };
  const footer = (
    <>
      {(progress || refusal) && (
        <div class="token-outcome">
          <UploadBar progress={progress} onCancel={cancel} />
          <Problem text={refusal && sending ? inFormWords(store.rules?.sheet ?? {}, refusal) : refusal} />
        </div>
      )}
      <Button onClick={onClose}>Cancel</Button>
      <Button type="submit" variant="primary" disabled={!name.trim()} aria-busy={busy}>
        {store.isGm ? "Bring in" : "Send to the GM"}
      </Button>
    </>
  );
  const stored = origin.kept ? (waiting?.portrait ?? null) : null;
  const warnings = origin.kept ? waiting?.warnings : origin.warnings;
  return (
    <Dialog
      title={store.isGm ? "A character from a file" : "Your character"}
      onClose={onClose}
      onSubmit={send}
      unsaved={typed || Boolean(portrait) || (!origin.file && name !== (waiting?.name ?? ""))}
      footer={footer}
    >
      <div class="stack">
        <div class="row character-start">
          <StockField key={origin.file?.name} typed={typed} onPick={startFrom} />
          <FileButton icon={FileUp} onFiles={([file]) => take(file)}>
            Import a file
          </FileButton>
        </div>
        {waiting?.returned && origin.kept && <Advice text={`The GM says: ${waiting.returned}`} />}
        {warnings?.map((warning) => (
          <Advice key={warning} text={warning} />
        ))}
        {origin.health && <Advice icon={HeartCrack} text={`Comes as they were left: ${origin.health}`} />}
        <div class="token-head">
          <TextField label="Name" value={name} onChange={setName} required />
          <PortraitField
            token={{ name, side: PARTY, portrait: stored, icon }}
            chosen={portrait === undefined ? origin.portrait : portrait}
            onChange={(chosen) => setPortrait(chosen ?? null)}
          >
            <TokenIconButton value={icon} onChange={setIcon} />
          </PortraitField>
        </div>
        <SheetForm key={origin.count} value={sheet} reading={reading} onChange={setSheet} />
      </div>
    </Dialog>
  );
}

export function Advice({ text, icon = Info }: { text: string; icon?: typeof Info }) {
  return (
    <p class="advice">
      <Icon icon={icon} />
      <span class="grow">{text}</span>
    </p>
  );
}
