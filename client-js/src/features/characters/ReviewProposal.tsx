import { Check, Undo2 } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { useTable } from "../../store/table.ts";
import { useAttempt } from "../../store/useAttempt.ts";
import { Button } from "../../ui/Button.tsx";
import { type Closable, Dialog } from "../../ui/Dialog.tsx";
import { Problem } from "../../ui/Notices.tsx";
import type { SheetChange } from "../../wire.ts";
import { SheetPreview } from "../tokens/Sheet.tsx";
import { Advice } from "./NewCharacter.tsx";

function Changes({ changes }: { changes: SheetChange[] }) {
  if (!changes.length) return null;
  return (
    <table class="sheet-changes">
      <thead>
        <tr class="eyebrow">
          <th>Change</th>
          <th>Was</th>
          <th>Would be</th>
        </tr>
      </thead>
      <tbody>
        {changes.map((change, index) => (
          <tr key={index}>
            <th scope="row">{change.label}</th>
            <td class="muted">{change.old || "–"}</td>
            <td>{change.new || "–"}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** A proposal's sheet as it would be, and for a GM the two answers. */
export function ReviewProposal({ id, onClose }: Closable & { id: string }) {
  const store = useTable();
  const proposal = store.view.proposals[id];
  const [reason, setReason] = useState("");
  const { attempt, refusal } = useAttempt();
  useEffect(() => {
    if (!proposal) onClose();
  }, [!proposal]);
  if (!proposal) return null;
  const player = store.view.seats[proposal.seat]?.name;
  const footer = store.isGm && (
    <>
      {refusal && (
        <div class="token-outcome">
          <Problem text={refusal} />
        </div>
      )}
      <input
        type="text"
        class="proposal-reason"
        aria-label="Why it goes back"
        placeholder="Why it goes back (optional)"
        maxLength={300}
        value={reason}
        onInput={(event) => setReason(event.currentTarget.value)}
      />
      <Button icon={Undo2} onClick={() => attempt({ type: "character.drop", proposal: id, reason })}>
        Send back
      </Button>
      <Button variant="primary" icon={Check} onClick={() => attempt({ type: "character.admit", proposal: id })}>
        {proposal.fighter ? "Approve" : "Admit"}
      </Button>
    </>
  );
  return (
    <Dialog title={proposal.name} size="large" onClose={onClose} footer={footer}>
      <div class="stack">
        <Changes changes={proposal.changes} />
        {proposal.warnings.map((warning) => (
          <Advice key={warning} text={warning} />
        ))}
        <SheetPreview
          key={JSON.stringify(proposal.sheet)}
          ask={{ proposal: id }}
          face={{}}
          about={proposal.fighter ? `As ${player} would have it` : `${player}’s new character`}
        />
      </div>
    </Dialog>
  );
}
