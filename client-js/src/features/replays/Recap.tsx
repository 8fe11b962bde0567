import { CloudRain, Clover, TrendingUp, Trophy } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { sideLook } from "../../board/sides.ts";
import { counted, inWords, percent } from "../../ui/format.ts";
import { Icon, type IconSource } from "../../ui/Icon.tsx";
import type { RecapAnswer, RecapFighter, RecapRoll, TokenView } from "../../wire.ts";
import { harmOf, placeOn } from "../blows/marks.ts";
import { Avatar, HealthBar } from "../tokens/Avatar.tsx";
import "./Recap.css";

const MOST_WOUNDS = 5;

function Wounds({ wounds, token }: Pick<RecapFighter, "wounds"> & { token: TokenView }) {
  if (!wounds.length) return <span class="muted small">Not a scratch</span>;
  return (
    <>
      {wounds.slice(0, MOST_WOUNDS).map((wound, index) => (
        <span key={index} class="badge">
          {wound.location ? `${placeOn(token, wound.location)}: ${harmOf(wound).toLowerCase()}` : harmOf(wound)}
        </span>
      ))}
      {wounds.length > MOST_WOUNDS && <span class="muted small">and {wounds.length - MOST_WOUNDS} more</span>}
    </>
  );
}

function Fighter({
  fighter: { last_seen: token, gave_up, attacks, landed, dealt, felled, wounds },
}: {
  fighter: RecapFighter;
}) {
  const fate = token.out ?? (gave_up && inWords(gave_up)) ?? token.conditions.find((each) => each.helpless)?.label;
  const deeds = [
    attacks ? `${landed} of ${counted(attacks, "attack")} landed` : "No attacks",
    dealt && `${dealt} damage`,
    felled && `felled ${felled}`,
  ];
  return (
    <li>
      <Avatar token={token} size={42} />
      <div class="grow">
        <p class="row">
          <strong class="truncate">{token.name}</strong>
          <span class={`small ${fate ? "recap-out" : "muted"}`}>{fate ?? token.health_word}</span>
        </p>
        <HealthBar token={token} />
        <p class="small">{deeds.filter(Boolean).join(" · ")}</p>
        <p class="row wrap recap-wounds">
          {wounds.length > 0 && <span class="muted small">Took</span>}
          {(wounds.length > 0 || !token.out) && <Wounds wounds={wounds} token={token} />}
        </p>
      </div>
    </li>
  );
}

/** Each side's strength from the first blow to the last. It only illustrates the turning point's sentence. */
function Course({ recap, colourOf }: { recap: RecapAnswer; colourOf: (side: string) => string }) {
  const last = (recap.sides[0]?.strength.length ?? 1) - 1;
  const x = (step: number) => (100 * step) / last;
  const turn = recap.turning_point && x(recap.turning_point.step);
  if (!last) return null;
  return (
    <svg class="recap-course" viewBox="-1 -3 102 46" preserveAspectRatio="none" aria-hidden="true">
      {turn !== null && <line x1={turn} x2={turn} y1={-3} y2={43} />}
      {recap.sides.map(({ side, strength }) => (
        <polyline
          key={side}
          stroke={colourOf(side)}
          points={strength.map((share, step) => `${x(step)},${40 * (1 - share)}`).join(" ")}
        />
      ))}
    </svg>
  );
}

function Highlight({ icon, title, children }: { icon: IconSource; title: string; children: ComponentChildren }) {
  return (
    <div class="recap-highlight">
      <h3 class="eyebrow row">
        <Icon icon={icon} size={15} />
        {title}
      </h3>
      {children}
    </div>
  );
}

export function Recap({ recap }: { recap: RecapAnswer }) {
  const { winner, over, verdict, rounds, fighters, sides, turning_point, luckiest, unluckiest } = recap;
  const tokens = Object.fromEntries(fighters.map(({ token, last_seen }) => [token, last_seen]));
  const colourOf = (side: string) => sideLook(tokens, side).colour;
  const attacks = fighters.reduce((sum, fighter) => sum + fighter.attacks, 0);
  const ranked = sides.toSorted((a, b) => Number(b.side === winner) - Number(a.side === winner));
  const roll = ({ label, dice, total, chance, text }: RecapRoll, how: string) => (
    <>
      <p class="row">
        <b class="recap-die">{total}</b>
        <span>
          <strong>
            {how} at {percent(chance)}
          </strong>
          <br />
          <span class="muted small">
            {label}, {dice}
          </span>
        </span>
      </p>
      <p class="muted small">{text}</p>
    </>
  );
  return (
    <div class="recap" style={{ "--side": winner ? colourOf(winner) : "var(--muted)" }}>
      <header>
        <h2 class="row">
          <Icon icon={winner ? Trophy : "flag"} size={28} />
          {winner
            ? `Victory: ${winner}`
            : !over
              ? "Still going"
              : recap.left_standing
                ? `Left standing: ${recap.left_standing}`
                : "No winner"}
        </h2>
        <p class="muted">
          {[
            !winner && verdict,
            recap.rout && "A rout",
            counted(rounds, recap.round_name.toLowerCase()),
            counted(attacks, "attack"),
          ]
            .filter(Boolean)
            .join(" · ")}
        </p>
      </header>
      <div class="recap-highlights">
        {turning_point && (
          <Highlight icon={TrendingUp} title="The turning point">
            <Course recap={recap} colourOf={colourOf} />
            <p class="small">{turning_point.text}</p>
          </Highlight>
        )}
        {luckiest && (
          <Highlight icon={Clover} title="Luckiest roll">
            {roll(luckiest, "Made it")}
          </Highlight>
        )}
        {unluckiest && (
          <Highlight icon={CloudRain} title="Unluckiest roll">
            {roll(unluckiest, "Failed")}
          </Highlight>
        )}
      </div>
      <div class="recap-sides">
        {ranked.map(({ side }) => (
          <div key={side} style={{ "--side": colourOf(side) }}>
            <h3 class="eyebrow">{side}</h3>
            <ul>
              {fighters
                .filter(({ last_seen }) => last_seen.side === side)
                .map((fighter) => (
                  <Fighter key={fighter.token} fighter={fighter} />
                ))}
            </ul>
          </div>
        ))}
      </div>
    </div>
  );
}
