import { Check, Equal, type LucideIcon, Shuffle, Undo2 } from "lucide-preact";
import { counted } from "../../ui/format.ts";
import { Icon } from "../../ui/Icon.tsx";
import { Switch } from "../../ui/Switch.tsx";
import type { DraftView, Outcome } from "../../wire.ts";
import "./LaterPlay.css";

function Act({ outcome: { label, fate, before, after, why }, icon }: { outcome: Outcome; icon: LucideIcon }) {
  const only = (these: string[], others: string[]) => these.filter((sentence) => !others.includes(sentence));
  const [was, now] = [only(before, after), only(after, before)];
  return (
    <li class={fate}>
      <Icon icon={icon} size={14} />
      <div class="grow">
        {(fate !== "changed" || !was.length) && <p>{label}</p>}
        {fate === "changed" && was.length > 0 && (
          <p class="later-was">
            <b>Was</b> {was.join(". ")}
          </p>
        )}
        {now.length > 0 && (
          <p>
            <b>{was.length ? "Now" : "Also"}</b> {now.join(". ")}
          </p>
        )}
        {why.map((sentence) => (
          <p key={sentence} class="later-why">
            {sentence}
          </p>
        ))}
      </div>
    </li>
  );
}

function Group({ title, icon, acts, open }: { title: string; icon: LucideIcon; acts: Outcome[]; open: boolean }) {
  if (!acts.length) return null;
  return (
    <details open={open}>
      <summary>
        {title} <span class="badge">{acts.length}</span>
      </summary>
      <ol aria-label={title}>
        {acts.map((outcome, index) => (
          <Act key={index} outcome={outcome} icon={icon} />
        ))}
      </ol>
    </details>
  );
}

/** What accepting the draft of a published card would make of all that came after it. */
export function LaterPlay({ draft, onKeep }: { draft: DraftView; onKeep: (keep: boolean) => void }) {
  const { outcomes, keep, cannot_keep } = draft;
  if (!outcomes.length) return null;
  const of = (fate: Outcome["fate"]) => outcomes.filter((outcome) => outcome.fate === fate);
  const [same, untouched] = [of("same"), of("untouched")];
  return (
    <section class="later-play" aria-label="Later play">
      {cannot_keep ? (
        <p class="later-why">
          {cannot_keep} Accepting undoes {counted(draft.undoes.length, "later step")}.
        </p>
      ) : (
        outcomes.length > untouched.length && (
          <Switch
            label="Keep the later play"
            hint={keep ? "It runs again with the same dice and choices." : "It is undone, and played afresh."}
            checked={keep}
            onChange={onKeep}
          />
        )
      )}
      <Group
        title={keep ? "What can no longer happen" : "What will be undone"}
        icon={Undo2}
        acts={of("dropped")}
        open
      />
      <Group title="What changes" icon={Shuffle} acts={of("changed")} open />
      <Group title="What comes out the same" icon={Equal} acts={same} open={same.some(({ why }) => why.length)} />
      <Group title="What is left alone" icon={Check} acts={untouched} open={false} />
    </section>
  );
}
