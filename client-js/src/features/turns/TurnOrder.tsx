import { useEffect, useRef } from "preact/hooks";
import { clockOf } from "../../store/combat.ts";
import { useTable } from "../../store/table.ts";
import type { CombatView, PlaceView } from "../../wire.ts";
import { Band } from "./Band.tsx";
import { Scoreboard } from "./Bouts.tsx";
import { Place, UnseenPlace } from "./Place.tsx";
import "./TurnOrder.css";

/** The order in runs: the neighbours of one band together, and anyone else alone. `start` counts the places before. */
function runsOf({ order, unseen }: CombatView) {
  const runs: { start: number; first: PlaceView; places: PlaceView[] }[] = [];
  for (const [index, place] of order.entries()) {
    const run = runs.at(-1);
    if (place.band && run?.first.band === place.band && !unseen.some(({ after }) => after === index))
      run.places.push(place);
    else runs.push({ start: index, first: place, places: [place] });
  }
  return runs;
}

/** The clock and the order, as one strip. Nothing outside a combat. */
export function TurnOrder() {
  const { combat } = useTable();
  const list = useRef<HTMLOListElement>(null);
  useEffect(() => {
    const acting = list.current?.querySelector<HTMLElement>('[aria-current="true"]');
    if (acting)
      list.current?.scrollTo({ left: acting.offsetLeft - (list.current.clientWidth - acting.offsetWidth) / 2 });
  }, [combat?.current, combat?.unseen]);
  if (!combat) return null;
  const [major, minor] = clockOf(combat);
  const unseenAfter = (count: number) =>
    combat.unseen.flatMap((place, index) => (place.after === count ? <UnseenPlace key={index} place={place} /> : []));
  return (
    <section class="turn-order panel" aria-label="Turn order">
      <p class="turn-clock">
        <b>{major}</b> <span>{minor}</span>
      </p>
      <ol ref={list}>
        {runsOf(combat).flatMap(({ start, first, places }) => [
          ...unseenAfter(start),
          places.length > 1 ? <Band key={first.token} places={places} /> : <Place key={first.token} place={first} />,
        ])}
        {unseenAfter(combat.order.length)}
      </ol>
      <Scoreboard />
    </section>
  );
}
