import { healthColour, marksOf } from "../../board/describeToken.ts";
import { sideLook } from "../../board/sides.ts";
import { sentenceOf } from "../../features/log/Card.tsx";
import { sequelOf } from "../../features/log/Rows.tsx";
import { TurnOrder } from "../../features/turns/TurnOrder.tsx";
import { useTable } from "../../store/table.ts";
import { Gauge } from "../../ui/Gauge.tsx";
import { Icon } from "../../ui/Icon.tsx";
import { Splash } from "../../ui/Splash.tsx";
import type { CardView, View } from "../../wire.ts";
import "./Overlay.css";

const ON_AIR: CardView["kind"][] = ["action", "ruling", "note", "roll"];
const MOST_LINES = 3;
const MOST_ROWS = 5;

/** The pair of the latest blow or, before there is one, whoever is to act and the first foe. */
function duellists({ tokens, combat, log }: View): string[] {
  const order = combat?.order.map(({ token }) => token).filter((token) => token in tokens) ?? [];
  const begun = log.findLastIndex(({ tone }) => tone === "begin");
  const clash = log
    .slice(begun + 1)
    .map(({ actor, target }) => [actor ?? "", target ?? ""])
    .findLast(
      (pair) => pair[0] !== pair[1] && pair.every((token) => (combat ? order.includes(token) : token in tokens)),
    );
  const first = combat?.current ?? order[0] ?? "";
  const foe = order.find((token) => tokens[token]?.side !== tokens[first]?.side);
  // Each keeps to one end of the screen, whoever strikes: players on the left.
  const rank = (token: string) => sideLook(tokens, tokens[token]?.side ?? "").rank;
  return (clash ?? [first, foe ?? ""])
    .filter((token) => token in tokens)
    .sort((a, b) => rank(a) - rank(b) || a.localeCompare(b));
}

function Duellist({ id, end }: { id: string; end: "left" | "right" }) {
  const store = useTable();
  const token = store.tokens[id];
  if (!token) return null;
  const acting = (store.view.waiting?.token ?? store.combat?.current) === id;
  return (
    <section class={`duellist duellist-${end} ${acting ? "acting" : ""}`} aria-label={token.name}>
      <p class="duellist-side truncate" style={{ color: sideLook(store.tokens, token.side).colour }}>
        {token.side}
      </p>
      <h2 class="truncate">{token.name}</h2>
      <Gauge share={token.health} fill={healthColour(token.health)} />
      <ul>
        <li class={token.out ? "error" : "muted"}>{token.out ?? token.health_word}</li>
        {marksOf(token).map(({ label, icon, rounds }) => (
          <li key={label} class="duellist-condition">
            <Icon icon={icon} />
            {label}
            {rounds && <b>{rounds}</b>}
          </li>
        ))}
      </ul>
    </section>
  );
}

function Caption({ card }: { card: CardView }) {
  const { tokens } = useTable();
  const rolled = (card.text ? card.rolls : []).map(({ formula, total }) => `${formula} = ${total}`);
  const lines = [...rolled, ...card.lines, ...card.rulings.map(({ summary }) => summary)];
  return (
    <article class={`caption caption-${card.tone}`}>
      <span class="caption-icon">
        <Icon icon={card.icon || "dice"} />
      </span>
      <div class="grow">
        <h2>{sentenceOf(card)}</h2>
        {lines.length > 0 && <p class="muted">{[...new Set(lines)].slice(0, MOST_LINES).join(" · ")}</p>}
        {card.rows.length > 0 && (
          <ul class="caption-rows">
            {card.rows.slice(0, MOST_ROWS).map((row) => (
              <li key={row.token} class={`truncate caption-${row.tone}`}>
                {row.text} <span class="muted">{sequelOf(row, tokens[row.token]?.name)}</span>
              </li>
            ))}
            {card.rows.length > MOST_ROWS && (
              <li class="muted caption-plain">and {card.rows.length - MOST_ROWS} more</li>
            )}
          </ul>
        )}
      </div>
    </article>
  );
}

export function Overlay() {
  const store = useTable();
  if (store.role !== "spectator") {
    return (
      <Splash title="This is not the overlay link">
        <p>It would put secrets on air. Copy the overlay link from Invite.</p>
      </Splash>
    );
  }
  if (store.table.holding) return null;
  const [left, right] = duellists(store.view);
  const card = store.log.findLast(({ kind }) => ON_AIR.includes(kind));
  return (
    <main class="overlay">
      <div class="overlay-order">
        <TurnOrder />
      </div>
      {left && <Duellist key={left} id={left} end="left" />}
      {card && <Caption key={card.id} card={card} />}
      {right && <Duellist key={right} id={right} end="right" />}
    </main>
  );
}
