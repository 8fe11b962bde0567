import { useRef, useState } from "preact/hooks";
import type { Cell } from "../../board/geometry.ts";
import { FOES, PARTY } from "../../board/sides.ts";
import { showRefusal } from "../../net/connection.ts";
import { type TableStore, useTable } from "../../store/table.ts";
import { Button } from "../../ui/Button.tsx";
import { type Closable, Dialog, openDialog } from "../../ui/Dialog.tsx";
import { Field, TextField } from "../../ui/Field.tsx";
import { Problem } from "../../ui/Notices.tsx";
import { Switch } from "../../ui/Switch.tsx";
import type { AnyDo, FighterAnswer, StockFighter, TokenView } from "../../wire.ts";
import { SchemaControl } from "../forms/SchemaForm.tsx";
import { type Data, inFormWords, same } from "../forms/schema.ts";
import { SheetForm, useReading } from "../gear/SheetForm.tsx";
import { UploadBar } from "../uploads/FileControls.tsx";
import { useUploads } from "../uploads/useUploads.ts";
import { SideColour, TokenIconButton } from "./LookFields.tsx";
import { PortraitField } from "./PortraitField.tsx";
import { SideInput } from "./SideInput.tsx";
import { StockField } from "./StockField.tsx";
import { unusedName } from "./unusedName.ts";
import "./TokenDialog.css";

const SIZES = [1, 2, 3, 4, 5, 6];
export const SIZE = {
  enum: SIZES,
  labels: Object.fromEntries(SIZES.map((size) => [size, size > 1 ? `${size} cells across` : "1 cell"])),
};

export function openNewToken(at: Cell): void {
  openDialog((close) => <TokenDialog start={{ at }} onClose={close} />);
}

export function openEditToken(token: string): void {
  openDialog((close) => <TokenDialog start={{ token }} onClose={close} />);
}

/** For one who has no token on this scene, and so is not in the view. */
export function openEditFighter(store: TableStore, fighter: string): void {
  store
    .ask({ type: "fighter", fighter })
    .then(
      (known) => openDialog((close) => <TokenDialog start={{ fighter }} known={known} onClose={close} />),
      showRefusal,
    );
}

function fieldsOf(token: TokenView | undefined) {
  return {
    name: token?.name ?? "",
    owner: token?.owner ?? null,
    side: token?.side ?? "",
    alias: token?.alias ?? "",
    notes: token?.notes ?? "",
    icon: token?.icon ?? null,
    hidden: token?.hidden ?? false,
    elevation: token?.elevation ?? 0,
    size: token?.size ?? 1,
    sheet: token?.sheet?.values ?? ({} as Data),
  };
}

type Fields = ReturnType<typeof fieldsOf>;
type Subject = { at: Cell } | { token: string } | { fighter: string };

/** Only what was changed is sent, so that an edit does not put back what someone else changed meanwhile. */
function commandFor(subject: Subject, changes: Partial<Fields>, base: Data): AnyDo {
  const name = changes.name?.trim();
  const tidy = {
    ...changes,
    name,
    side: changes.side?.trim() || undefined,
    alias: changes.alias === undefined ? undefined : changes.alias.trim() || null,
  };
  if ("at" in subject) return { type: "token.create", ...subject, ...tidy, name: name ?? "" };
  const edit = { ...tidy, base: changes.sheet && base };
  return "token" in subject
    ? { type: "token.edit", ...subject, ...edit }
    : { type: "fighter.edit", ...subject, ...edit };
}

/** In a combat, or where the GM wants it, a player's change waits for approval. */
const needsApproval = (store: TableStore) => !store.isGm && (store.table.approve_changes || store.combat !== null);

export const editWord = (store: TableStore) => (needsApproval(store) ? "Ask for a change" : "Edit");

function TokenDialog({ start, known, onClose }: Closable & { start: Subject; known?: FighterAnswer }) {
  const store = useTable();
  const [subject, setSubject] = useState(start);
  /** A new picture, null to take the old one away, or undefined to leave it. */
  const [portrait, setPortrait] = useState<File | null>();
  const { run, cancel, progress, busy, refusal } = useUploads();
  const token = "token" in subject ? store.tokens[subject.token] : undefined;
  const [changes, setChanges] = useState<Partial<Fields>>({});
  const asks = needsApproval(store);
  /** A player goes on from the change that they have already asked for. */
  const [asked] = useState(() =>
    Object.values(store.view.proposals).findLast(
      (each) => "token" in start && each.token === start.token && each.seat === store.seat,
    ),
  );
  /** The sheet as the form began with it. The server keeps whatever someone else changes in the meantime. */
  const [base, setBase] = useState(asked?.sheet ?? known?.sheet ?? fieldsOf(token).sheet);
  const fields = {
    ...fieldsOf(token),
    ...known,
    ...(asked && { name: asked.name, icon: asked.icon }),
    sheet: base,
    ...changes,
  };
  const set =
    <Name extends keyof Fields>(name: Name) =>
    (value: Fields[Name]) =>
      setChanges((before) => ({ ...before, [name]: value }));
  const reading = useReading(fields.sheet, token?.body);
  const isObject = reading.body === "object";
  /** Rises when the whole sheet is replaced. */
  const [sheets, setSheets] = useState(0);
  const players = Object.entries(store.view.seats).filter(([id, { role }]) => role === "player" || id === fields.owner);
  const creating = "at" in subject;
  const usualSide = (token ?? known)?.side ?? (fields.owner ? PARTY : FOES);
  const stockName = useRef("");
  const stockSheet = useRef(base);
  const sheetTyped = !same(fields.sheet, stockSheet.current);
  const { sheet, size, icon, name = stockName.current, ...others } = changes;
  const unsaved = creating
    ? sheetTyped || name !== stockName.current || Object.keys(others).length > 0
    : Object.keys(changes).length > 0;
  const saveFields = async () => {
    if ("token" in subject && Object.keys(changes).length === 0) return subject.token;
    const done = await run(() => store.attempt(commandFor(subject, changes, base)));
    const id = done && ("token" in subject ? subject.token : done.created);
    if (!id) return null;
    // Should the portrait now be refused, saving again must not make a second token.
    setSubject({ token: id });
    setBase(fields.sheet);
    setChanges({});
    return id;
  };
  const savePortrait = (token: string, file: File | null) =>
    run(async (upload) => store.attempt({ type: "token.portrait", token, upload: file && (await upload(file)) }));
  const propose = (token: string) =>
    run(async (upload) =>
      store.attempt({
        type: "character.propose",
        token,
        name: changes.name?.trim(),
        icon: changes.icon,
        sheet: fields.sheet,
        base,
        portrait: portrait && (await upload(portrait)),
      }),
    );
  const save = async () => {
    if ((asks || asked) && "token" in subject) return !busy && (await propose(subject.token)) && onClose();
    if (known) return (await run(() => store.attempt(commandFor(subject, changes, base)))) && onClose();
    const id = !busy && (await saveFields());
    if (id && (portrait === undefined || (await savePortrait(id, portrait)))) onClose();
  };
  const startFrom = ({ name = "", sheet = {}, size = 1, icon = null }: Partial<StockFighter> = {}) => {
    const stock = { name: name && unusedName(store, name), sheet, size, icon };
    stockSheet.current = sheet;
    const typed = fields.name && fields.name !== stockName.current;
    stockName.current = stock.name;
    setSheets(sheets + 1);
    setChanges({ ...changes, ...stock, ...(typed && { name: fields.name }) });
  };
  // An icon that followed from the old name stays with the fighter.
  const rename = (name: string) =>
    setChanges({ ...(fields.icon && !fields.alias && { icon: fields.icon }), ...changes, name });
  const footer = (
    <>
      {(progress || refusal) && (
        <div class="token-outcome">
          <UploadBar progress={progress} onCancel={cancel} />
          <Problem text={refusal && inFormWords(store.rules?.sheet ?? {}, refusal)} />
        </div>
      )}
      <Button onClick={onClose}>Cancel</Button>
      <Button type="submit" variant="primary" disabled={!fields.name.trim()} aria-busy={busy}>
        {creating ? "Create" : asks || asked ? "Send to the GM" : "Save"}
      </Button>
    </>
  );
  const face = {
    name: fields.name,
    side: fields.side || usualSide,
    portrait: token?.portrait ?? null,
    icon: fields.icon,
    prop: isObject ? { icon: String(reading.prop?.icon ?? "crate") } : null,
  };
  return (
    <Dialog
      title={creating ? "New token" : `Edit ${(token ?? known)?.name ?? "token"}`}
      onClose={onClose}
      onSubmit={save}
      unsaved={unsaved || portrait !== undefined}
      footer={footer}
    >
      <div class="stack">
        {!known && (
          <div class="token-head">
            <PortraitField token={face} chosen={portrait} onChange={setPortrait}>
              {!isObject && <TokenIconButton value={fields.icon} onChange={set("icon")} />}
            </PortraitField>
            {creating && <StockField typed={sheetTyped} onPick={startFrom} />}
          </div>
        )}
        <div class="fields">
          <TextField label="Name" value={fields.name} onChange={rename} required autofocus />
          {store.isGm && (!isObject || fields.owner) && (
            <>
              <Field label="Played by">
                <select
                  value={fields.owner ?? ""}
                  onChange={(event) => set("owner")(event.currentTarget.value || null)}
                >
                  <option value="">The GM</option>
                  {players.map(([id, { name }]) => (
                    <option key={id} value={id}>
                      {name}
                    </option>
                  ))}
                </select>
              </Field>
              <div class="side-field">
                <Field label="Side">
                  <SideInput value={fields.side} onChange={set("side")} placeholder={usualSide} />
                </Field>
                <SideColour side={fields.side.trim() || usualSide} />
              </div>
              <TextField
                label="Alias"
                placeholder="What players call it"
                value={fields.alias}
                onChange={set("alias")}
              />
            </>
          )}
          {store.isGm && !known && (
            <>
              <Field label={`Elevation (${store.view.scene?.grid.units})`}>
                <SchemaControl
                  schema={{ type: "number" }}
                  value={fields.elevation}
                  onChange={(value) => set("elevation")(value as number)}
                />
              </Field>
              <Field label="Size on the board">
                <SchemaControl schema={SIZE} value={fields.size} onChange={(value) => set("size")(value as number)} />
              </Field>
              <Switch
                label="Hidden"
                hint={isObject ? "Only the GM sees it." : "Only the GM sees it, until it attacks."}
                checked={fields.hidden}
                onChange={set("hidden")}
              />
            </>
          )}
        </div>
        {store.isGm && (
          <Field label="Private notes">
            <textarea
              rows={2}
              maxLength={4000}
              value={fields.notes}
              onInput={(event) => set("notes")(event.currentTarget.value)}
            />
          </Field>
        )}
        <SheetForm key={sheets} value={fields.sheet} reading={reading} onChange={set("sheet")} />
      </div>
    </Dialog>
  );
}
