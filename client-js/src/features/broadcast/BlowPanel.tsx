import { ChevronRight } from "lucide-preact";
import { sideLook } from "../../board/sides.ts";
import { useTable } from "../../store/table.ts";
import { percent } from "../../ui/format.ts";
import { Icon } from "../../ui/Icon.tsx";
import type { CardRow, CardView, View } from "../../wire.ts";
import { Dice } from "../blows/Dice.tsx";
import { harms } from "../blows/marks.ts";
import type { Showing } from "../blows/reel.ts";
import { Verdict } from "../blows/Verdict.tsx";
import { sentenceOf } from "../log/Card.tsx";
import { sequelOf } from "../log/Rows.tsx";
import { Avatar } from "../tokens/Avatar.tsx";
import "./BlowPanel.css";

const MOST_LINES = 3;
const MOST_ROWS = 4;
const MOST_ROLLS = 3;

function linesOf(card: CardView): string {
  const rolled = (card.text ? card.rolls : []).map(({ formula, total }) => `${formula} = ${total}`);
  const lines = [...rolled, ...card.rulings.map(({ summary }) => summary), ...card.lines];
  return [...new Set(lines)].slice(0, MOST_LINES).join(" · ");
}

function Rows({ card: { rows } }: { card: CardView }) {
  const { tokens } = useTable();
  const isObject = ({ token }: CardRow) => Number(Boolean(tokens[token]?.prop));
  const fightersFirst = rows.toSorted((a, b) => isObject(a) - isObject(b));
  const shown = fightersFirst.slice(0, rows.length > MOST_ROWS ? MOST_ROWS - 1 : undefined);
  return (
    <ul class="on-air-rows">
      {shown.map((row) => (
        <li key={row.token} class={`truncate toned-${row.tone}`}>
          {row.text} <span class="muted">{sequelOf(row, tokens[row.token]?.name)}</span>
        </li>
      ))}
      {shown.length < rows.length && <li class="muted">and {rows.length - shown.length} more</li>}
    </ul>
  );
}

interface Props {
  showing: Showing;
  tokens: View["tokens"];
  landed: boolean;
}

/** Who tries what and at what chance, the dice, the defence, where it lands and what it did, in that order. */
export function BlowPanel({ showing: { beat, rate }, tokens, landed }: Props) {
  const { waiting } = useTable().view;
  const { card, rolls, marks, impact } = beat;
  const [actor, target] = [tokens[card.actor ?? ""], tokens[card.target ?? ""]];
  const attempt = rolls.find(({ by, grade, late }) => grade && !late && by === card.actor);
  const mark = marks.length > 1 && card.rows.length > 1 ? undefined : (marks.find(harms) ?? marks[0]);
  const lines = card.tone === "pending" ? waiting?.text : linesOf(card);
  // If some must go, those that were judged stay.
  const kept = rolls.toSorted((a, b) => Number(!a.grade) - Number(!b.grade)).slice(0, MOST_ROLLS);
  const style = { "--ms": `${1 / rate}ms`, "--impact": impact, "--side": actor && sideLook(tokens, actor.side).colour };
  return (
    <article class={`on-air-blow plate ${mark ? `fate-${mark.fate}` : ""}`} style={style}>
      {card.kind === "action" && (
        <header>
          {actor && <Avatar token={actor} size={34} />}
          <span class="truncate">{actor?.name ?? "Someone unseen"}</span>
          <b class="on-air-move">
            <Icon icon={card.move?.weapon ?? card.icon} size={17} />
            <span class="truncate">{card.move?.label || "Attack"}</span>
          </b>
          {target && beat.manner !== "area" && (
            <>
              <Icon icon={ChevronRight} size={16} />
              <Avatar token={target} size={34} />
              <span class="truncate">{target.name}</span>
            </>
          )}
          {attempt && attempt.chance !== null && (
            <p class="on-air-chance">
              <b>{percent(attempt.chance)}</b>{" "}
              {attempt.dice.length > 1 && attempt.result.includes(" of ") ? "each die" : "to make the roll"}
            </p>
          )}
        </header>
      )}
      <div class={`on-air-story ${landed ? "" : "rolling"}`}>
        <div class="grow">
          {rolls.length > 0 && (
            <div class="on-air-rolls">
              {rolls.map(
                (roll, index) =>
                  kept.includes(roll) && (
                    <Dice
                      key={index}
                      roll={roll}
                      whose={roll.by === card.actor ? undefined : tokens[roll.by ?? ""]?.name}
                    />
                  ),
              )}
            </div>
          )}
          <div class="on-air-result">
            <h2>{sentenceOf(card)}</h2>
            {lines && <p class="muted">{lines}</p>}
            {card.rows.length > 0 && <Rows card={card} />}
          </div>
        </div>
        {mark && <Verdict mark={mark} body={tokens[mark.token]?.body} />}
      </div>
    </article>
  );
}

/** That one runs away matters more than that three stand firm, and there is room for little. */
function newsOf({ rows }: CardView): string[] {
  const gone = rows.filter(({ tone }) => tone === "out");
  return (gone.length ? gone : rows).map(({ text }) => text);
}

/** What has happened since the blow on air. It stands beside that, and never in its place. */
export function Notes({ cards }: { cards: CardView[] }) {
  if (!cards.length) return null;
  return (
    <ul class="on-air-notes" aria-label="Notes">
      {cards.map((card) => (
        <li key={card.id} class="caption plate">
          <Icon icon={card.icon || "dice"} size={14} />
          <span class="truncate">
            {sentenceOf(card)}
            <span class="muted">{[linesOf(card), ...newsOf(card)].map((line) => line && ` · ${line}`)}</span>
          </span>
        </li>
      ))}
    </ul>
  );
}
