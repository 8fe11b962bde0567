import { Check, type LucideIcon, Redo2, Undo2 } from "lucide-preact";
import { useState } from "preact/hooks";
import { useTable } from "../../store/table.ts";
import { useAsk } from "../../store/useAsk.ts";
import type { Closable } from "../../ui/Dialog.tsx";
import { ReasonField } from "../../ui/Field.tsx";
import { Icon } from "../../ui/Icon.tsx";
import { Problem } from "../../ui/Notices.tsx";
import { Switch } from "../../ui/Switch.tsx";
import type { Moment, RulingRewind, RulingVeto } from "../../wire.ts";
import { CommandDialog } from "../forms/CommandDialog.tsx";
import "./Rewind.css";

export type Point = Omit<RulingRewind, "type">;

function Moments({
  label,
  icon,
  moments,
  more,
}: {
  label: string;
  icon: LucideIcon;
  moments: Moment[];
  more?: boolean;
}) {
  if (!moments.length) return null;
  return (
    <>
      <p class="muted">{label}:</p>
      <ol class={`moments ${icon === Undo2 ? "lost" : ""}`} aria-label={label}>
        {moments.map(({ entry, label }) => (
          <li key={entry}>
            <Icon icon={icon} size={14} />
            {label}
          </li>
        ))}
        {more && <li>…and more before these</li>}
      </ol>
    </>
  );
}

export interface RewindProps {
  title: string;
  point: Point;
  onDone?: () => void;
}

export function Rewind({ title, point, onDone, onClose }: Closable & RewindProps) {
  const [spare, setSpare] = useState(true);
  // Play goes on while the GM reads this, so the lists are kept up to date.
  const { answer, error, loading } = useAsk({ type: "rewind", ...point, spare }, useTable().revision.value);
  const ready = answer !== null && answer.moments.length + answer.returns.length > 0;
  return (
    <CommandDialog
      title={title}
      action="Rewind"
      command={ready && !loading ? { type: "ruling.rewind", ...point, spare } : null}
      onDone={onDone}
      onClose={onClose}
    >
      {answer && (
        <>
          {!ready && <p class="muted">Nothing has been played since then.</p>}
          <Moments label="What will be undone" icon={Undo2} moments={answer.moments} more={answer.more} />
          <Moments label="What will come back" icon={Redo2} moments={answer.returns} />
          <Moments label="What will stay" icon={Check} moments={answer.stays} />
          {!point.card && (answer.stays.length > 0 || !spare) && (
            <Switch
              label="Leave preparation alone"
              hint="Scenes, fighters, walls, drawings and house rules made since."
              checked={spare}
              onChange={setSpare}
            />
          )}
        </>
      )}
      <Problem text={error} />
      {ready && <p class="muted small">Redo brings it all back, until there is new play.</p>}
    </CommandDialog>
  );
}

export function VetoCard({ card, onClose }: Closable & { card: string }) {
  const [reason, setReason] = useState("");
  const veto: RulingVeto = { type: "ruling.veto", card, reason, preview: true };
  return (
    <CommandDialog
      title="Veto this action"
      action="Preview"
      command={{ ...veto, keep: true }}
      lesser={veto}
      onClose={onClose}
    >
      <p class="muted">The action is struck out. You see what becomes of the later play before anyone else does.</p>
      <ReasonField value={reason} onChange={setReason} autofocus />
    </CommandDialog>
  );
}
