import { useEffect, useState } from "preact/hooks";
import { useTable } from "../../store/table.ts";
import { useAttempt } from "../../store/useAttempt.ts";
import { Button } from "../../ui/Button.tsx";
import { Problem } from "../../ui/Notices.tsx";

const CHARACTERS_A_ROW = 42;

interface Props {
  token: string;
  notes: string;
  /** Null while nothing is unsaved. */
  typed: string | null;
  onType: (typed: string | null) => void;
  /** The notes must be fetched again. */
  onChanged: () => void;
}

/** What a fighter's player and the GM write for each other. It can be written at any time, and is never undone. */
export function SheetNotes({ token, notes, typed, onType, onChanged }: Props) {
  const store = useTable();
  const { attempt, busy, refusal, setRefusal } = useAttempt();
  /** What the typing began from. */
  const [base, setBase] = useState(notes);
  useEffect(() => {
    if (typed === null || typed === notes || refusal) setBase(notes);
    if (typed === notes) onType(null);
  }, [notes, typed === null]);
  const text = typed ?? notes;
  const save = async () => {
    await attempt({ type: "character.notes", token, text, base });
    onChanged();
  };
  const discard = () => {
    setRefusal(null);
    onType(null);
  };
  const rows = text.split("\n").reduce((sum, line) => sum + 1 + Math.floor(line.length / CHARACTERS_A_ROW), 0);
  const npc = store.tokens[token]?.npc;
  if (!store.plays || npc) return notes ? <Written title="Notes" text={notes} /> : null;
  return (
    <section class="stack sheet-notes">
      <h3 class="eyebrow">Notes</h3>
      <textarea
        aria-label="Notes"
        placeholder={`Gear, debts, old grudges. Only ${store.isGm ? "the player and the GMs" : "you and the GM"} read this.`}
        rows={Math.max(2, Math.min(rows, 24))}
        maxLength={4000}
        value={text}
        onInput={({ currentTarget: { value } }) => onType(value === notes ? null : value)}
      />
      {typed !== null && (
        <>
          <Problem text={refusal} />
          {refusal && notes && <Written title="What is saved now" text={notes} />}
          <div class="row">
            <Button small variant="primary" aria-busy={busy} onClick={save}>
              {refusal ? "Save over them" : "Save the notes"}
            </Button>
            <Button small variant="quiet" onClick={discard}>
              Cancel
            </Button>
          </div>
        </>
      )}
    </section>
  );
}

export function Written({ title, text }: { title: string; text: string }) {
  return (
    <section>
      <h3 class="eyebrow">{title}</h3>
      <p class="sheet-written">{text}</p>
    </section>
  );
}
