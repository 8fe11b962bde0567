import { useTable } from "../../store/table.ts";
import { usePages } from "../../store/usePages.ts";
import { Button } from "../../ui/Button.tsx";
import { type Closable, Dialog } from "../../ui/Dialog.tsx";
import { dated } from "../../ui/format.ts";
import { Icon } from "../../ui/Icon.tsx";
import { Nothing, Problem } from "../../ui/Notices.tsx";
import "./History.css";

export function RulingsLog({ onClose }: Closable) {
  const { pages, error, older } = usePages({ type: "rulings" }, useTable().revision.value);
  const cards = pages.flatMap((page) => page.cards.toReversed());
  const undone = new Set(pages.flatMap((page) => page.undone));
  return (
    <Dialog title="Rulings" onClose={onClose}>
      <div class="stack">
        <p class="muted small">Every ruling at this table, newest first: secret ones and undone ones too.</p>
        <Problem text={error} />
        {pages.length > 0 && cards.length === 0 && (
          <Nothing icon="gavel">The dice have had the last word so far.</Nothing>
        )}
        <ol class="ruled-list rulings-log">
          {cards.map((card, index) => (
            <li key={index}>
              <div class="row">
                <strong class="grow">{card.text}</strong>
                {undone.has(card.id) && <span class="badge">Undone</span>}
                <time>{dated(card.at)}</time>
              </div>
              {card.rulings.map(({ summary, detail, reason, secret }, place) => (
                <div key={place} class="rulings-log-ruling">
                  <Icon icon="gavel" size={14} />
                  <div class="grow">
                    {summary} {secret && <span class="badge secret">Secret</span>}
                    {detail && <p class="muted">{detail}</p>}
                    {reason && <p class="muted">“{reason}”</p>}
                  </div>
                </div>
              ))}
            </li>
          ))}
        </ol>
        {pages.at(-1)?.more && <Button onClick={() => older(cards.at(-1)?.id)}>Show earlier rulings</Button>}
      </div>
    </Dialog>
  );
}
