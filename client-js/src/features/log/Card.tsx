import { Lock } from "lucide-preact";
import { useState } from "preact/hooks";
import { useTable } from "../../store/table.ts";
import { timeOfDay } from "../../ui/format.ts";
import { Icon } from "../../ui/Icon.tsx";
import type { CardView } from "../../wire.ts";
import { CardMenu } from "../rulings/CardRulings.tsx";
import { Rows } from "./Rows.tsx";
import { Formula, Headline, Steps } from "./Steps.tsx";
import "./Card.css";

const SPOKEN: CardView["kind"][] = ["chat", "emote", "roll", "request"];
const PRIVACY = { public: "", whisper: "Whisper", gm: "To the GM", blind: "Blind", self: "To self" };

export function sentenceOf({ kind, speaker, text }: CardView): string {
  return speaker && kind !== "roll" && SPOKEN.includes(kind)
    ? `${speaker}${kind === "emote" ? "" : ":"} ${text}`
    : text;
}

/** Who may read it, or nothing if all may. */
export function privacyOf({ privacy, addressee }: CardView): string {
  return addressee && privacy === "whisper" ? `Whisper to ${addressee}` : PRIVACY[privacy];
}

/** The sentence, and that of each row. */
export function gistOf(card: CardView): string {
  return [sentenceOf(card), ...card.rows.map(({ text }) => text)].join(". ");
}

interface Props {
  card: CardView;
  /** The id of the draft that the card is part of. */
  draft?: string;
  unfolded?: boolean;
}

export function Card({ card, draft, unfolded = false }: Props) {
  const store = useTable();
  const [open, setOpen] = useState(unfolded);
  const { kind, tone, text, lines, rows, speaker, privacy } = card;
  const steps = card.steps.filter(({ row }) => !rows.some(({ token }) => token === row));
  const spoken = SPOKEN.includes(kind);
  return (
    <article
      class={`card card-${kind} tone-${tone} ${spoken ? "spoken" : ""} ${privacy === "public" ? "" : "private"}`}
    >
      {!spoken && (
        <span class="card-icon">
          <Icon icon={card.icon || "info"} />
        </span>
      )}
      <div class="card-main">
        {(spoken || privacy !== "public") && (
          <p class="card-speaker">
            <b class="truncate">{speaker}</b>
            {kind === "request" && <span class="badge accent">Request</span>}
            {privacy !== "public" && (
              <span class="badge secret">
                <Icon icon={Lock} size={10} />
                {privacyOf(card)}
              </span>
            )}
            <time>{timeOfDay(card.at)}</time>
          </p>
        )}
        {(steps.length > 0 || !(kind === "roll" && card.rolls.length > 0)) && (
          <Headline text={text} open={steps.length ? open : undefined} onToggle={setOpen} />
        )}
        {lines.map((line, index) => (
          <p key={index} class="card-line">
            {line}
          </p>
        ))}
        {card.rolls.map((roll, index) => (
          <Formula key={index} roll={roll} />
        ))}
        {[...new Set(card.rolls.flatMap(({ notes }) => notes ?? []))].map((note) => (
          <p key={note} class="muted small" role="note">
            {note}
          </p>
        ))}
        {card.rulings.map(({ summary, reason, detail, secret }, index) => (
          <p key={index} class={`card-mark ${secret ? "secret" : ""}`}>
            <Icon icon="gavel" size={13} />
            <span>
              {secret && "Secret: "}
              {summary}
              {reason && <q>{reason}</q>}
              {detail && <small>{detail}</small>}
            </span>
          </p>
        ))}
      </div>
      {store.isGm && (
        <div class="card-menu">
          <CardMenu card={card} draft={draft} />
        </div>
      )}
      {open && <Steps card={card} steps={steps} draft={draft} />}
      {rows.length > 0 && <Rows card={card} draft={draft} unfolded={unfolded} />}
    </article>
  );
}
