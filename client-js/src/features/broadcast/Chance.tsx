import { useRef } from "preact/hooks";
import { sidesRanked } from "../../board/sides.ts";
import type { ForecastAnswer } from "../../wire.ts";
import type { Programme } from "./programme.ts";
import "./Chance.css";

/** A few hundred fights cannot show that a win is certain, or out of the question. */
const inPerCent = (share: number) => (share < 0.01 ? "<1%" : share > 0.99 ? ">99%" : `${Math.round(share * 100)}%`);

export function Chance({ tokens, combat, suspense, forecast }: Programme & { forecast: ForecastAnswer | null }) {
  const shown = useRef(forecast);
  if (!suspense) shown.current = forecast;
  if (!combat || !shown.current?.fights) return null;
  const sides = sidesRanked(tokens, shown.current.wins);
  const { draws } = shown.current;
  // Rounded one by one, two shares could come to 101%.
  const upTo = (count: number) => Math.round(sides.slice(0, count).reduce((sum, { figure }) => sum + figure, 0) * 100);
  const bands = sides.toSpliced(1, 0, { side: "", figure: draws, colour: "#687084", rank: 0, round: false });
  return (
    <section class="victory plate" aria-label="Chance of victory">
      <ul>
        {sides.map(({ side, colour }, index) => (
          <li key={side} style={{ "--side": colour }}>
            <b>{inPerCent((upTo(index + 1) - upTo(index)) / 100)}</b> <span class="kicker truncate">{side}</span>
          </li>
        ))}
      </ul>
      <span class="meter">
        {bands.map(({ side, colour }, index) => {
          const share = bands.slice(0, index + 1).reduce((sum, band) => sum + band.figure, 0);
          return <span key={side} style={{ "--share": share, "--fill": colour, zIndex: bands.length - index }} />;
        })}
      </span>
      <p>Chance of victory{draws >= 0.05 && ` (${inPerCent(draws)} a draw)`} · hints at the sheets of those in view</p>
    </section>
  );
}
