import type { ComponentChildren } from "preact";
import { healthInWords } from "../../board/describeToken.ts";
import { sideLook } from "../../board/sides.ts";
import { useTable } from "../../store/table.ts";
import { useAsk } from "../../store/useAsk.ts";
import { Icon } from "../../ui/Icon.tsx";
import { Problem } from "../../ui/Notices.tsx";
import type { AskSheet, SheetLine, SheetSection, TokenView } from "../../wire.ts";
import { objectWords } from "../gear/objectWords.ts";
import { Avatar, HealthBar } from "./Avatar.tsx";
import { Effects, Powers, Weapons } from "./Belongings.tsx";
import { BodyDiagram } from "./BodyDiagram.tsx";
import { otherBadges } from "./effects.ts";
import { Written } from "./SheetNotes.tsx";
import { Value } from "./SheetRolls.tsx";
import { healthDetail } from "./Status.tsx";
import "./Sheet.css";

/** A value longer than this does not fit beside its label in half a phone's width. */
const SHORT = 9;
const textOf = ({ parts }: SheetLine) => parts.map(({ text }) => text).join("");

function Scores({ title, lines }: SheetSection) {
  return (
    <section aria-label={title}>
      <h3 class="eyebrow">{title}</h3>
      <dl class={`sheet-scores ${lines.length % 4 === 1 || lines.length === 6 ? "threes" : ""}`}>
        {lines.map((line) => (
          <div key={line.label} class={textOf(line) === "0" ? "none" : ""}>
            <dt>{line.label}</dt>
            <dd>
              <Value line={line} />
            </dd>
          </div>
        ))}
      </dl>
    </section>
  );
}

function Figures({ title, lines }: SheetSection) {
  return (
    <section aria-label={title}>
      <h3 class="eyebrow">{title}</h3>
      <dl class="sheet-figures">
        {lines.map((line, index) => (
          <div
            key={index}
            class={textOf(line).length > SHORT || line.label.length + textOf(line).length > 20 ? "long" : ""}
          >
            <dt>{line.label}</dt>
            <dd>
              <Value line={line} />
            </dd>
          </div>
        ))}
      </dl>
    </section>
  );
}

function Health({ token }: { token: TokenView }) {
  const { sheet } = token;
  const word = healthInWords(token);
  const badges = otherBadges(token);
  return (
    <section class="sheet-health" aria-label="Health">
      {sheet && sheet.wounds.length > 0 && <BodyDiagram wounds={sheet.wounds} animal={token.body === "animal"} />}
      <div class="grow stack">
        <p>
          <b>{word}</b> {healthDetail(token) !== word && <span class="muted small">{healthDetail(token)}</span>}
        </p>
        <HealthBar token={token} />
        {sheet && !token.prop && sheet.wounds.length + badges.length > 0 && (
          <ul class="stack small" aria-label="Wounds and conditions">
            {sheet.wounds.map(({ label, detail, severity }, index) => (
              <li key={index}>
                <span class={`sheet-severity severity-${severity}`} title={`Severity ${severity} of 4`}>
                  {severity}
                </span>
                <p>
                  <b>{label}</b> <span class="muted">{detail}</span>
                </p>
              </li>
            ))}
            {badges.map(({ label, icon, detail }) => (
              <li key={label}>
                <Icon icon={icon} size={18} />
                <p>
                  <b>{label}</b> <span class="muted">{detail}</span>
                </p>
              </li>
            ))}
          </ul>
        )}
      </div>
    </section>
  );
}

interface Props {
  /** With none, it is of someone who is not on the board. */
  id?: string;
  token: TokenView;
  sections: SheetSection[];
  /** Stands beside the portrait, in place of the side and the player. */
  about?: string;
  children?: ComponentChildren;
}

export function Sheet({ id, token, sections, about, children }: Props) {
  const { seats, tokens } = useTable().view;
  const player = seats[token.owner ?? ""]?.name;
  const of = (kind: SheetSection["kind"]) => sections.filter((section) => section.kind === kind);
  const linesOf = (kind: SheetSection["kind"]) => of(kind)[0]?.lines ?? [];
  const who = token.prop
    ? [token.sheet ? "Object" : objectWords(token.prop), token.hidden && "Hidden"]
    : [token.side, player ? `played by ${player}` : token.npc && "NPC", token.alias && `known as ${token.alias}`];
  return (
    <div class="sheet">
      <div class="sheet-hero" style={{ "--side": token.prop ? "var(--faint)" : sideLook(tokens, token.side).colour }}>
        <div class="sheet-who">
          <Avatar token={token} size={token.prop ? 42 : 76} />
          <div class="grow">
            <p class="muted small">{about ?? who.filter(Boolean).join(" · ")}</p>
            <dl class="sheet-traits">
              {linesOf("traits").map((line) => (
                <div key={line.label}>
                  <dt>{line.label}</dt>
                  <dd>{textOf(line)}</dd>
                </div>
              ))}
            </dl>
          </div>
        </div>
        <Health token={token} />
      </div>
      <Effects id={id} token={token} />
      {of("scores").map((section) => (
        <Scores key={section.title} {...section} />
      ))}
      <Weapons id={id} token={token} lines={linesOf("weapons")} />
      <Powers token={token} lines={linesOf("powers")} />
      {[...of("extras"), ...of("figures")].map((section) => (
        <Figures key={section.kind} {...section} />
      ))}
      {children}
      {token.notes && <Written title="Private notes" text={token.notes} />}
    </div>
  );
}

interface PreviewProps {
  ask: Omit<AskSheet, "type">;
  face: Partial<TokenView>;
  about: string;
}

/** The sheet of someone who is not at the table yet. */
export function SheetPreview({ ask, face, about }: PreviewProps) {
  const { answer, error } = useAsk({ type: "sheet", ...ask });
  if (!answer) return <Problem text={error} />;
  return (
    <Sheet token={{ ...answer.token, ...face }} sections={answer.sections} about={about}>
      {answer.notes && <Written title="Notes" text={answer.notes} />}
    </Sheet>
  );
}
