import { Dices, Download, Pencil } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { saveFile } from "../../store/saveFile.ts";
import { useTable } from "../../store/table.ts";
import { useAsk } from "../../store/useAsk.ts";
import { Button, IconButton } from "../../ui/Button.tsx";
import { type Closable, confirmDiscard, Dialog } from "../../ui/Dialog.tsx";
import { Icon } from "../../ui/Icon.tsx";
import { Problem } from "../../ui/Notices.tsx";
import { Sheet } from "./Sheet.tsx";
import { SheetNotes } from "./SheetNotes.tsx";
import { Rolls, RollTray, useRolling } from "./SheetRolls.tsx";
import { editWord, openEditToken } from "./TokenDialog.tsx";

export function SheetDialog({ id, onClose }: Closable & { id: string }) {
  const store = useTable();
  const token = store.tokens[id];
  const known = Boolean(token?.sheet ?? token?.prop);
  const [saves, setSaves] = useState(0);
  const { answer, error } = useAsk(token?.sheet ? { type: "sheet", token: id } : null, [
    token?.sheet,
    token?.yours,
    saves,
  ]);
  const rolling = useRolling(id);
  /** The notes, while they are being typed. */
  const [typed, setTyped] = useState<string | null>(null);
  useEffect(() => {
    if (!known) onClose();
  }, [known]);
  if (!token || !known || (token.sheet && !answer && !error)) return null;
  const edit = async () => {
    if (typed !== null && !(await confirmDiscard())) return;
    onClose();
    openEditToken(id);
  };
  const footer = token.yours && store.plays && (
    <>
      <RollTray rolling={rolling} />
      {!rolling.last && (
        <>
          <p class="grow row muted small">
            {!token.prop && (
              <>
                <Icon icon={Dices} /> Tap a number to roll
              </>
            )}
          </p>
          {!token.prop && (
            <IconButton
              icon={Download}
              label="Download the character"
              tip="Download, with wounds and portrait, for another table"
              onClick={() => saveFile(store, { type: "character", token: id })}
            />
          )}
          <Button icon={Pencil} onClick={edit}>
            {editWord(store)}
          </Button>
        </>
      )}
    </>
  );
  return (
    <Dialog
      title={token.name}
      size={token.prop ? "small" : "large"}
      onClose={onClose}
      unsaved={typed !== null}
      footer={footer}
    >
      <Problem text={error} />
      <Rolls.Provider value={store.plays ? rolling : null}>
        <Sheet id={id} token={token} sections={answer?.sections ?? []}>
          {!token.prop && typeof answer?.notes === "string" && (
            <SheetNotes
              token={id}
              notes={answer.notes}
              typed={typed}
              onType={setTyped}
              onChanged={() => setSaves(saves + 1)}
            />
          )}
        </Sheet>
      </Rolls.Provider>
    </Dialog>
  );
}
