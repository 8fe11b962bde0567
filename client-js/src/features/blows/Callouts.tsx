import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Camera } from "../../board/camera.ts";
import { CELL, minus, type Point } from "../../board/geometry.ts";
import type { Spot, Spots } from "../../board/tokenLayout.ts";
import { useTable } from "../../store/table.ts";
import { Icon } from "../../ui/Icon.tsx";
import type { Beat } from "./beat.ts";
import { castOf } from "./beat.ts";
import { Dice } from "./Dice.tsx";
import { Verdict } from "./Verdict.tsx";
import "./Callouts.css";

/** With more fighters struck than this, each gets a bare number. */
const MOST_PLATES = 2;
const TOKEN_RADIUS = 46;
/** Further apart than this, two callouts cannot meet, and each stands over its token. */
const NEAR = 2.5 * CELL;
const LEVEL = 0.3 * CELL;
/** The frame keeps well clear of the panels, so a callout may stand out of it a little. */
const SLACK_PX = 36;

interface CalloutProps {
  spot: Spot;
  /** Where the other fighter is, whose callout this one must keep clear of. */
  other: Point | undefined;
  camera: Camera;
  children: ComponentChildren;
}

/** A stack of plates beside a token, on the side away from the other fighter, and inside the board's frame. */
function Callout({ spot: { at, scale }, other, camera, children }: CalloutProps) {
  const element = useRef<HTMLDivElement>(null);
  const [dx, dy] = other ? minus(at, other) : [0, 0];
  const near = Math.max(Math.abs(dx), Math.abs(dy)) < NEAR;
  const abreast = near && dx !== 0 && Math.abs(dx) >= Math.abs(dy) * 0.5;
  const side = abreast ? (dx < 0 ? "left" : "right") : "middle";
  const below = near && dy > (abreast ? LEVEL : 0);
  // By then the camera knows where it is going.
  useEffect(() => {
    const callout = element.current as HTMLElement;
    const { offsetWidth: width, offsetHeight: height } = callout;
    const [left, above, right, under] = camera.roomRound(at);
    const gap = TOKEN_RADIUS * scale * camera.scale;
    // A token that is itself out of sight takes its callout with it.
    if (Math.min(left, above, right, under) < -gap) return;
    if ((below ? under : above) < gap + height - SLACK_PX) {
      // On its other side it would lie over the other fighter.
      const toLeft = abreast ? dx < 0 : left > right;
      if (near && Math.abs(dy) > LEVEL) return callout.classList.add(toLeft ? "to-left" : "to-right");
      callout.classList.toggle("below");
    }
    const leftwards = { left: width - gap, middle: width / 2, right: gap }[side];
    callout.style.marginLeft = `${Math.max(0, leftwards - left) - Math.max(0, width - leftwards - right)}px`;
  }, []);
  const place = { "--x": at[0], "--y": at[1], "--r": TOKEN_RADIUS * scale };
  return (
    <div ref={element} class={`callout ${side} ${below ? "below" : ""}`} style={place}>
      {children}
    </div>
  );
}

interface Props {
  beat: Beat;
  spots: Spots;
  aim: Point | undefined;
  camera: Camera;
}

/** By each fighter, outwards in the order of the story: their move, their dice, and what became of them. */
export function Callouts({ beat, spots, aim, camera }: Props) {
  const { tokens } = useTable();
  const { card, rolls, marks } = beat;
  const judged = rolls.filter(({ grade }) => grade);
  const crowded = marks.length > MOST_PLATES;
  return castOf(beat).map((token) => {
    const [spot, mark, acts] = [spots.get(token), marks.find((each) => each.token === token), token === card.actor];
    if (!spot) return null;
    const own = (judged.length ? judged : rolls.slice(0, 1)).filter(({ by }) => by === token);
    const dice = (late: boolean) => own.map((roll) => roll.late === late && <Dice key={roll.name} roll={roll} />);
    const label = acts && card.move?.label;
    const neighbour = marks.find((each) => each !== mark)?.token ?? card.actor;
    return [
      mark && crowded && (
        <div key={`${token} bare`} class="callout bare" style={{ "--x": spot.at[0], "--y": spot.at[1] }}>
          <Verdict mark={{ ...mark, place: "", tags: mark.fate === "out" ? mark.tags.slice(-1) : [] }} />
        </div>
      ),
      <Callout key={token} spot={spot} other={acts ? aim : spots.get(neighbour ?? "")?.at} camera={camera}>
        {label && (
          <p class="callout-move">
            <Icon icon={card.move?.weapon ?? card.icon} />
            <span class="truncate">{label}</span>
          </p>
        )}
        {dice(false)}
        {mark && !crowded && <Verdict mark={mark} body={tokens[token]?.body} />}
        {dice(true)}
      </Callout>,
    ];
  });
}
