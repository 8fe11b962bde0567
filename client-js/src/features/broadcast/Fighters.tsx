import { badgesOf, healthColour, healthInWords } from "../../board/describeToken.ts";
import { sideLook, sidesRanked } from "../../board/sides.ts";
import { clockOf } from "../../store/combat.ts";
import { Icon } from "../../ui/Icon.tsx";
import type { TokenView } from "../../wire.ts";
import { castOf } from "../blows/beat.ts";
import { Avatar } from "../tokens/Avatar.tsx";
import { termsOf } from "../turns/Bouts.tsx";
import type { Programme } from "./programme.ts";
import "./Fighters.css";

const MOST_BADGES = 3;
const MOST_DOWN = 9;
const MOST_ACROSS = 7;

export function Health({ token: { health } }: { token: TokenView }) {
  return (
    <span class="meter" style={{ "--share": health, "--fill": healthColour(health) }}>
      <span class="meter-lost" />
      <span />
    </span>
  );
}

/** The pair of the blow on air or, before there is one, whoever is to act and the first foe. */
function duellists({ tokens, combat, blow }: Programme): string[] {
  const order = combat?.order.map(({ token }) => token).filter((token) => token in tokens) ?? [];
  const cast = (blow ? castOf(blow.beat) : []).filter((token) => tokens[token] && !tokens[token].prop);
  const first = cast[0] ?? combat?.current ?? order[0] ?? "";
  const opposed = (token: string) => tokens[token]?.side !== tokens[first]?.side;
  const foe = cast.find(opposed) ?? order.find((token) => opposed(token) && !tokens[token]?.out) ?? order.find(opposed);
  // Each keeps to one end of the screen, whoever strikes: players on the left.
  const rank = (token: string) => sideLook(tokens, tokens[token]?.side ?? "").rank;
  return [first, foe ?? ""].filter((token) => token in tokens).sort((a, b) => rank(a) - rank(b));
}

function Duellist({ token, colour, end, acting }: { token: TokenView; colour: string; end: string; acting: boolean }) {
  const badges = badgesOf(token);
  return (
    <section
      class={`duellist plate ${end} ${acting ? "acting" : ""}`}
      style={{ "--side": colour }}
      aria-label={token.name}
    >
      <Avatar token={token} size={64} />
      <div class="duellist-words">
        <div class="duellist-name">
          <h2 class="truncate">{token.name}</h2>
          <p class="kicker truncate">{token.side}</p>
        </div>
        <Health token={token} />
        <ul>
          <li class={token.out ? "duellist-out" : "muted"}>{healthInWords(token)}</li>
          {badges.slice(0, MOST_BADGES).map(({ label, icon, rounds }) => (
            <li key={label} class="duellist-badge">
              <Icon icon={icon} size={12} />
              <span class="truncate">{label}</span>
              {rounds && <b>{rounds}</b>}
            </li>
          ))}
          {badges.length > MOST_BADGES && <li class="muted">+{badges.length - MOST_BADGES}</li>}
        </ul>
      </div>
    </section>
  );
}

/** A fighting game's top bar. */
export function Fighters(programme: Programme) {
  const { tokens, combat } = programme;
  if (!combat) return null;
  const [major, minor] = clockOf(combat);
  const [, word = major, number] = /^(.*) (\d+)$/.exec(major) ?? [];
  return (
    <div class="fighters-bar">
      {duellists(programme).map((id, index) => {
        const token = tokens[id] as TokenView;
        const { colour } = sideLook(tokens, token.side);
        return (
          <Duellist
            key={id}
            token={token}
            colour={colour}
            end={index ? "right" : "left"}
            acting={combat.current === id}
          />
        );
      })}
      <p class="fighters-clock plate">
        <span class="kicker">{word}</span> <b key={number}>{number}</b> <small>{minor}</small>
      </p>
    </div>
  );
}

/** In a big fight, it shows whoever is acting and those who come next. */
export function Order({ tokens, combat, across }: Programme & { across: boolean }) {
  if (!combat) return null;
  const seen = combat.order.map(({ token, state, fled }) => ({
    key: token,
    token: tokens[token],
    state,
    fled,
    name: "",
  }));
  const places = combat.unseen.reduceRight(
    (all, { name, after, acting }, index) =>
      all.toSpliced(after, 0, {
        key: `${index}`,
        token: undefined,
        state: acting ? "acting" : "waiting",
        fled: false,
        name,
      }),
    seen.filter(({ token }) => token),
  );
  const most = across ? MOST_ACROSS : MOST_DOWN;
  const acting = Math.max(
    0,
    places.findIndex(({ state }) => state === "acting"),
  );
  const shown = places.length > most ? [...places, ...places].slice(acting, acting + most - 1) : places;
  return (
    <section class={`running-order plate ${across ? "across" : ""}`} aria-label="Turn order">
      <ol>
        {shown.map(({ key, token, state, fled, name }) => (
          <li key={key} class={token?.out || state === "yielded" ? "gone" : ""} aria-current={state === "acting"}>
            <Avatar token={token ?? { name, side: "", portrait: null }} size={26} />
            <span>
              <span class="truncate">{token?.name ?? name}</span>
              {token && !token.out && state !== "yielded" ? (
                <Health token={token} />
              ) : (
                <small class="truncate">{token ? (token.out ?? (fled ? "Fled" : "Yielded")) : "Unseen"}</small>
              )}
            </span>
          </li>
        ))}
      </ol>
      {shown.length < places.length && <p>+{places.length - shown.length} more</p>}
    </section>
  );
}

export function Score({ tokens, combat }: Programme) {
  if (!combat?.bout) return null;
  const scores = sidesRanked(tokens, combat.scores);
  return (
    <section class="bout-score plate" aria-label="Score">
      {scores.length > 0 && (
        <ul class={scores.length === 2 ? "facing" : ""}>
          {scores.map(({ side, figure: points, colour }) => (
            <li key={side} style={{ "--side": colour }}>
              <span class="kicker truncate">{side}</span> <b key={points}>{points}</b>
            </li>
          ))}
        </ul>
      )}
      <p>{termsOf(combat.bout)}</p>
    </section>
  );
}
