import { Ban, Check, CornerDownRight, Stamp } from "lucide-preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { useTable } from "../../store/table.ts";
import { useOpenDialog } from "../../store/useOpenDialog.tsx";
import { Button } from "../../ui/Button.tsx";
import type { Closable } from "../../ui/Dialog.tsx";
import { ReasonField } from "../../ui/Field.tsx";
import { claimFocus } from "../../ui/focus.ts";
import { Icon } from "../../ui/Icon.tsx";
import { useKeys } from "../../ui/keys.ts";
import { Switch } from "../../ui/Switch.tsx";
import type { AnyDo, DraftView } from "../../wire.ts";
import { CommandDialog } from "../forms/CommandDialog.tsx";
import { Card } from "../log/Card.tsx";
import { gathered } from "../log/gathered.ts";
import { LaterPlay } from "./LaterPlay.tsx";
import "./DraftPanel.css";

function VetoDraft({ draft, onClose }: Closable & { draft: DraftView }) {
  const [reason, setReason] = useState("");
  const [secret, setSecret] = useState(false);
  return (
    <CommandDialog
      title="Veto this action"
      action={draft.amends ? "Preview" : "Veto"}
      danger={!draft.amends}
      command={{ type: "ruling.veto", draft: draft.id, reason, secret, preview: draft.amends }}
      onClose={onClose}
    >
      <p class="muted">The action is struck out, as if it had never been taken.</p>
      <ReasonField value={reason} onChange={setReason} autofocus />
      {!draft.amends && (
        <Switch label="Secret" hint="The log shows the others nothing." checked={secret} onChange={setSecret} />
      )}
    </CommandDialog>
  );
}

function Draft({ draft }: { draft: DraftView }) {
  const store = useTable();
  const open = useOpenDialog();
  const panel = useRef<HTMLElement>(null);
  const spent = useRef("");
  // Each version of a draft takes one command. A second would be refused as stale.
  const once = async (command: AnyDo) => {
    if (spent.current === draft.id) return;
    spent.current = draft.id;
    if (!(await store.send(command))) spent.current = "";
  };
  const accept = () => once({ type: "ruling.accept", draft: draft.id });
  // The focus is usually on the button that led to the draft, where Enter would press it again.
  useEffect(() => {
    if (panel.current) claimFocus(panel.current, "input, select, textarea");
  }, [draft]);
  // What the GM changed may be on the last of several cards, such as the morale check after a grenade.
  useEffect(() => {
    const ruled = draft.amends && panel.current?.querySelector("article:not(:first-child):has(.card-mark)");
    if (ruled) ruled.scrollIntoView({ block: "nearest" });
  }, []);
  useKeys((event) => {
    if (event.key !== "Enter" || (event.target as Element).closest("button, a, summary, [role=button]")) return false;
    if (!event.repeat) accept();
    return true;
  });
  return (
    <section class="draft" aria-label="Draft" ref={panel} tabIndex={-1}>
      <header class="row">
        <Icon icon={Stamp} />
        <h2 class="grow">{draft.amends ? `${draft.vetoes ? "Vetoing" : "Changing"} a published card` : "Review"}</h2>
        <span class="badge secret">Only GMs see this</span>
      </header>
      <div class={`draft-cards ${draft.vetoes ? "vetoed" : ""}`}>
        {gathered(draft.cards).map((card) => (
          <Card key={card.id} card={card} draft={draft.vetoes ? undefined : draft.id} unfolded={!draft.vetoes} />
        ))}
        {draft.next && (
          <p class="draft-next">
            <Icon icon={CornerDownRight} size={14} />
            Next: {draft.next}
          </p>
        )}
      </div>
      <LaterPlay draft={draft} onKeep={(keep) => once({ type: "ruling.keep", draft: draft.id, keep })} />
      <footer class="row">
        {!draft.vetoes && (
          <Button
            icon={Ban}
            variant="quiet"
            onClick={() => open((close) => <VetoDraft draft={draft} onClose={close} />)}
          >
            Veto
          </Button>
        )}
        <span class="grow" />
        {draft.amends && <Button onClick={() => once({ type: "ruling.discard", draft: draft.id })}>Discard</Button>}
        <Button
          variant="primary"
          icon={Check}
          aria-label="Accept"
          aria-keyshortcuts="Enter"
          onClick={({ detail }) => detail < 2 && accept()}
        >
          Accept <kbd data-text="Enter" />
        </Button>
      </footer>
    </section>
  );
}

export function DraftPanel() {
  const draft = useTable().view.gm?.draft;
  return draft ? <Draft draft={draft} /> : null;
}
