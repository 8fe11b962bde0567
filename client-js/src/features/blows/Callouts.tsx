import { useLayoutEffect, useRef } from "preact/hooks";
import type { Camera } from "../../board/camera.ts";
import type { Box, Point } from "../../board/geometry.ts";
import type { Spot, Spots } from "../../board/tokenLayout.ts";
import { useTable } from "../../store/table.ts";
import { Icon } from "../../ui/Icon.tsx";
import type { View } from "../../wire.ts";
import type { Beat } from "./beat.ts";
import { castOf } from "./beat.ts";
import { Dice } from "./Dice.tsx";
import { place } from "./placing.ts";
import { Verdict } from "./Verdict.tsx";
import "./Callouts.css";

/** With more fighters struck than this, each gets a bare number. */
const MOST_PLATES = 2;
const TOKEN_RADIUS = 46;
/** How much it matters that a callout lies over each. A plate over a bystander would be read as theirs. */
const WEIGHTS = { callout: 4, cast: 3, fighter: 1, fallen: 0.4 };

interface Props {
  beat: Beat;
  spots: Spots;
  aim: Point | undefined;
  camera: Camera;
}

/** Puts each callout beside its token, clear of the fighters and of the other callouts, and inside the board's frame. */
function arrange(
  callouts: Map<string, HTMLElement>,
  tokens: View["tokens"],
  { beat, spots, aim, camera }: Props,
): void {
  const { frame, scale, onScreen } = camera.destination;
  const cast = castOf(beat);
  const obstacles = [...spots].flatMap(([id, spot]): [Box, number][] => {
    const [token, [x, y], unit] = [tokens[id], onScreen(spot.at), spot.scale * scale];
    if (!token || token.prop) return [];
    const weight = WEIGHTS[cast.includes(id) ? "cast" : token.out ? "fallen" : "fighter"];
    return [[[x - 40 * unit, y - 42 * unit, x + 40 * unit, y + 52 * unit], weight]];
  });
  const sizes = [...callouts].map(([id, each]) => [id, each, [each.offsetWidth, each.offsetHeight] as Point] as const);
  // The largest has the fewest places to go, and so chooses first.
  for (const [id, callout, size] of sizes.toSorted((a, b) => b[2][1] - a[2][1])) {
    const spot = spots.get(id) as Spot;
    const neighbour = beat.marks.find(({ token }) => token !== id)?.token ?? beat.card.actor;
    const other = id === beat.card.actor ? aim : spots.get(neighbour ?? "")?.at;
    const subject = {
      centre: onScreen(spot.at),
      radius: TOKEN_RADIUS * spot.scale * scale,
      other: other && String(other) !== String(spot.at) ? onScreen(other) : undefined,
    };
    const { across, down, slide, box } = place(size, subject, { frame, obstacles });
    obstacles.push([box, WEIGHTS.callout]);
    callout.classList.add(across, down);
    callout.style.marginLeft = `${slide}px`;
  }
}

/** By each fighter, outwards in the order of the story: their move, their dice, and what became of them. */
export function Callouts(props: Props) {
  const { beat, spots } = props;
  const { tokens } = useTable();
  const callouts = useRef(new Map<string, HTMLElement>()).current;
  // Once everything is drawn, the camera knows where it is going.
  useLayoutEffect(() => queueMicrotask(() => arrange(callouts, tokens, props)), []);
  const { card, rolls, marks } = beat;
  const judged = rolls.filter(({ grade }) => grade);
  const crowded = marks.length > MOST_PLATES;
  return castOf(beat).map((token) => {
    const [spot, mark, acts] = [spots.get(token), marks.find((each) => each.token === token), token === card.actor];
    if (!spot) return null;
    const own = (judged.length ? judged : rolls.slice(0, 1)).filter(({ by }) => by === token);
    const dice = (late: boolean) => own.map((roll) => roll.late === late && <Dice key={roll.name} roll={roll} />);
    const label = acts && card.move?.label;
    const at = { "--x": spot.at[0], "--y": spot.at[1], "--r": TOKEN_RADIUS * spot.scale };
    return [
      mark && crowded && (
        <div key={`${token} bare`} class="callout bare" style={at}>
          <Verdict mark={{ ...mark, place: "", tags: mark.fate === "out" ? mark.tags.slice(-1) : [] }} />
        </div>
      ),
      <div key={token} ref={(callout) => void (callout && callouts.set(token, callout))} class="callout" style={at}>
        {label && (
          <p class="callout-move">
            <Icon icon={card.move?.weapon ?? card.icon} />
            <span class="truncate">{label}</span>
          </p>
        )}
        {dice(false)}
        {mark && !crowded && <Verdict mark={mark} body={tokens[token]?.body} />}
        {dice(true)}
      </div>,
    ];
  });
}
