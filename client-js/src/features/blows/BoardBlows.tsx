import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { centreOf } from "../../board/geometry.ts";
import type { Stage } from "../../board/gesture.ts";
import { spotsOf } from "../../board/tokenLayout.ts";
import { playbackOf, tokensAsShown } from "../../store/playback.ts";
import { speaker } from "../../store/sound.ts";
import { useTable } from "../../store/table.ts";
import { reducedMotion } from "../../ui/reducedMotion.ts";
import { castOf } from "./beat.ts";
import { Callouts } from "./Callouts.tsx";
import { Effects } from "./Effects.tsx";
import { actOut } from "./motion.ts";
import { type Showing, useReel } from "./reel.ts";
import { sound } from "./sounds.ts";
import "./BoardBlows.css";

const HOLD_MS = 700;
const LINGER_MS = 2000;
const MOST_LAG_MS = 3000;

/** It is laid out once, and then only the compositor has work to do. */
function Blow({ showing: { beat, rate }, grid, camera, onEnd }: Stage & { showing: Showing; onEnd: () => void }) {
  const store = useTable();
  const element = useRef<HTMLDivElement>(null);
  const [spots] = useState(() => spotsOf(grid, Object.entries(tokensAsShown(store))));
  const { card, marks, impact } = beat;
  const blast = card.move?.blast;
  const aim = blast ? centreOf(grid, blast.at) : spots.get(card.target ?? marks[0]?.token ?? "")?.at;
  useLayoutEffect(() => {
    const moves = actOut(element.current?.closest(".board-world") as Element, beat, spots, aim, rate);
    return () => {
      for (const move of moves) move.cancel();
    };
  }, []);
  const times = { "--ms": `${1 / rate}ms`, "--impact": impact, "--linger": `${LINGER_MS}ms` };
  return (
    <div
      ref={element}
      class="blow"
      data-manner={beat.manner}
      style={times}
      onAnimationEnd={({ animationName }) => animationName === "blow-leave" && onEnd()}
    >
      {useMemo(
        () => (
          <>
            <Effects beat={beat} spots={spots} aim={aim} />
            <Callouts camera={camera} beat={beat} spots={spots} aim={aim} />
          </>
        ),
        [],
      )}
    </div>
  );
}

/** Acts out each blow over the board. It takes no input, and the log tells all that it does. */
export function BoardBlows({ grid, camera }: Stage) {
  const store = useTable();
  const [shown, setShown] = useState<Showing[]>([]);
  const { spotlight } = playbackOf(store);
  const reel = useReel(store, {
    hold: ({ marks }, rate) => (marks.length && !reducedMotion() ? HOLD_MS : 0) / rate,
    mostLag: MOST_LAG_MS,
    onBegin(showing) {
      // A GM who views the table as someone else still hears their own board.
      const output = store.readOnly && store.connection ? null : speaker();
      if (output) sound(output, showing.beat, showing.rate, reducedMotion());
      // A hidden page plays no animations, so none would end.
      if (reducedMotion() || document.hidden) return;
      const cast = castOf(showing.beat);
      spotlight.value = cast;
      setShown((others) => [
        ...others.filter(({ beat }) => !castOf(beat).some((token) => cast.includes(token))),
        showing,
      ]);
    },
  });
  const undone = reel.showing.value === null;
  useEffect(() => {
    if (!undone) return;
    setShown([]);
    spotlight.value = [];
  }, [undone]);
  const playing = shown.length > 0;
  // At once: after the next frame, it could put out the spotlight of a blow that has just begun.
  useLayoutEffect(() => {
    if (!playing) return;
    return () => {
      spotlight.value = [];
    };
  }, [playing]);
  return (
    <div class="board-blows" aria-hidden="true">
      {shown.map((showing) => (
        <Blow
          key={showing.key}
          showing={showing}
          grid={grid}
          camera={camera}
          onEnd={() => setShown((all) => all.filter((each) => each !== showing))}
        />
      ))}
    </div>
  );
}
