import { Handshake, Trophy } from "lucide-preact";
import { healthInWords } from "../../board/describeToken.ts";
import { sideLook } from "../../board/sides.ts";
import { useTable } from "../../store/table.ts";
import { sentence } from "../../ui/format.ts";
import { Icon } from "../../ui/Icon.tsx";
import type { CardView, TokenView } from "../../wire.ts";
import { Avatar } from "../tokens/Avatar.tsx";
import { termsOf } from "../turns/Bouts.tsx";
import type { Programme } from "./programme.ts";
import "./Tape.css";

const MOST_LISTED = 5;
const MOST_FIGURES = 4;
const MOST_WINNERS = 6;
/** Spectators are sent no NPC's sheet. */
const UNKNOWN = "?";

function armsOf({ sheet }: TokenView): string {
  if (!sheet) return UNKNOWN;
  const arms = sheet.weapons.filter(({ state }) => state === "in-hand" || state === "stowed");
  const inHand = arms.filter(({ state }) => state === "in-hand");
  return (
    (inHand.length ? inHand : arms)
      .slice(0, 2)
      .map(({ name }) => sentence(name))
      .join(", ") || "Unarmed"
  );
}

/** That someone is unhurt is news only if nothing else is known of them. */
function summaryOf(token: TokenView): string {
  const health = healthInWords(token);
  return !token.sheet ? health : token.health < 1 ? `${health} · ${armsOf(token)}` : armsOf(token);
}

/** One against one, figure by figure. */
function Duel({ pair }: { pair: TokenView[] }) {
  const labels = new Set(pair.flatMap(({ sheet }) => sheet?.figures.map(({ label }) => label) ?? []));
  const figure = (label: string) => (token: TokenView) =>
    token.sheet ? (token.sheet.figures.find((each) => each.label === label)?.value ?? "–") : UNKNOWN;
  const measures: [string, (token: TokenView) => string][] = [
    ["Condition", healthInWords],
    ...(pair.some(({ sheet }) => sheet) ? [["Armed with", armsOf] as [string, typeof armsOf]] : []),
    ...[...labels].slice(0, MOST_FIGURES).map((label): [string, typeof armsOf] => [label, figure(label)]),
  ];
  return (
    <dl class="tape-measures">
      {measures.map(([label, of]) => (
        <div key={label}>
          <dt class="kicker truncate">{label}</dt>
          {pair.map((token, index) => (
            <dd key={index} class="truncate">
              {of(token)}
            </dd>
          ))}
        </div>
      ))}
    </dl>
  );
}

function Corner({ side, fighters, alone }: { side: string; fighters: TokenView[]; alone: boolean }) {
  const { colour } = sideLook(useTable().tokens, side);
  const listed = fighters.length > MOST_LISTED ? fighters.slice(0, MOST_LISTED - 1) : fighters;
  return (
    <div class={`tape-corner ${alone ? "alone" : ""}`} style={{ "--side": colour }}>
      <h3 class="truncate">{side}</h3>
      <ul>
        {listed.map((token, index) => (
          <li key={index} style={{ "--place": index }}>
            <Avatar token={token} size={alone ? 104 : 42} />
            <span>
              <b class="truncate">{token.name}</b>
              {!alone && <small class="truncate">{summaryOf(token)}</small>}
            </span>
          </li>
        ))}
        {listed.length < fighters.length && <li class="muted">and {fighters.length - listed.length} more</li>}
      </ul>
    </div>
  );
}

export function Tape({ tokens, combat }: Programme) {
  const { scene } = useTable().view;
  const fighters = combat?.order.flatMap(({ token }) => tokens[token] ?? []) ?? [];
  const sides = [...new Set(fighters.map(({ side }) => side))].sort(
    (a, b) => sideLook(tokens, a).rank - sideLook(tokens, b).rank,
  );
  const corners = sides.map((side) => fighters.filter((token) => token.side === side));
  if (!combat || sides.length < 2) return null;
  const duel = fighters.length === 2;
  const first = tokens[combat.current ?? ""];
  return (
    <section class="tape plate" aria-label="Tale of the tape">
      <header>
        <p class="kicker">Tale of the tape</p>
        <h2 class="truncate">{combat.bout ? termsOf(combat.bout) : scene?.name}</h2>
      </header>
      <div class={`tape-corners ${sides.length === 2 ? "facing" : ""}`}>
        {sides.map((side, index) => (
          <Corner key={side} side={side} fighters={corners[index] ?? []} alone={duel} />
        ))}
        {sides.length === 2 && (
          <p class="tape-versus">{duel ? "v" : corners.map(({ length }) => length).join(" v ")}</p>
        )}
      </div>
      {duel && <Duel pair={corners.flat()} />}
      {first && <footer>{first.name} has the move</footer>}
    </section>
  );
}

/** `fought` is who was in the combat. */
export function Winner({ card: { winner, text }, fought }: { card: CardView; fought: string[] }) {
  const { tokens } = useTable();
  const winners = fought
    .flatMap((id) => tokens[id] ?? [])
    .filter(({ side }) => side === winner)
    .sort((a, b) => Number(a.out !== null) - Number(b.out !== null));
  const size = winners.length > 3 ? 68 : 92;
  return (
    <section
      class="winner plate"
      aria-label="Result"
      style={{ "--side": winner ? sideLook(tokens, winner).colour : "var(--muted)" }}
    >
      <p class="kicker">
        <Icon icon={winner ? Trophy : Handshake} size={18} />
        {winner ? "Winner" : "The fight is over"}
      </p>
      {winner && <h2 class="truncate">{winners.length === 1 ? winners[0]?.name : winner}</h2>}
      <ul>
        {winners.slice(0, MOST_WINNERS).map((token, index) => (
          <li key={index} style={{ "--place": index }}>
            <Avatar token={token} size={size} />
            {winners.length > 1 && <b class="truncate">{token.name}</b>}
            <small class="truncate">{healthInWords(token)}</small>
          </li>
        ))}
      </ul>
      <p>{text}</p>
    </section>
  );
}
