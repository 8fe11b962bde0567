import { Undo2 } from "lucide-preact";
import { useState } from "preact/hooks";
import { useTable } from "../../store/table.ts";
import { useAsk } from "../../store/useAsk.ts";
import type { Closable } from "../../ui/Dialog.tsx";
import { ReasonField } from "../../ui/Field.tsx";
import { Icon } from "../../ui/Icon.tsx";
import { Problem } from "../../ui/Notices.tsx";
import type { RulingRewind } from "../../wire.ts";
import { CommandDialog } from "../forms/CommandDialog.tsx";
import "./Rewind.css";

export type Point = Omit<RulingRewind, "type">;

export function Undone({ labels, more }: { labels: string[]; more?: boolean }) {
  return (
    <ol class="undone" aria-label="What will be undone">
      {labels.map((label, index) => (
        <li key={index}>
          <Icon icon={Undo2} size={14} />
          {label}
        </li>
      ))}
      {more && <li>…and more before these</li>}
    </ol>
  );
}

/** Play goes on while the GM reads this, so the list is kept up to date. */
function useUndone(point: Point) {
  const { answer, error } = useAsk({ type: "rewind", ...point }, useTable().revision.value);
  const labels = answer?.moments.map(({ label }) => label) ?? [];
  const preview = (
    <>
      {answer && <p class="muted">{labels.length ? "This will be undone:" : "Nothing has happened since then."}</p>}
      {labels.length > 0 && <Undone labels={labels} more={answer?.more} />}
      <Problem text={error} />
    </>
  );
  return { ready: labels.length > 0, preview };
}

export interface RewindProps {
  title: string;
  point: Point;
  onDone?: () => void;
}

export function Rewind({ title, point, onDone, onClose }: Closable & RewindProps) {
  const { ready, preview } = useUndone(point);
  return (
    <CommandDialog
      title={title}
      action="Rewind"
      command={ready ? { type: "ruling.rewind", ...point } : null}
      onDone={onDone}
      onClose={onClose}
    >
      {preview}
      {ready && <p class="muted small">Redo brings it all back, until there is new play.</p>}
    </CommandDialog>
  );
}

export function VetoCard({ card, onClose }: Closable & { card: string }) {
  const [reason, setReason] = useState("");
  const { ready, preview } = useUndone({ card });
  return (
    <CommandDialog
      title="Veto this action"
      action="Veto"
      danger
      command={ready ? { type: "ruling.veto", card, reason } : null}
      onClose={onClose}
    >
      {preview}
      <ReasonField value={reason} onChange={setReason} autofocus />
    </CommandDialog>
  );
}
