import { useLayoutEffect, useRef } from "preact/hooks";
import { Recap } from "../../features/replays/Recap.tsx";
import { useRecap } from "../../features/replays/useRecap.ts";
import type { RecapAnswer } from "../../wire.ts";

/** Of the room that there is. */
const SHARE = 0.92;
/** More fighters than this go in rows across the screen, or the recap would be too small to read. */
const MOST_IN_COLUMNS = 6;

/** Nobody scrolls a television, so the recap is scaled to fit it. */
function Fitted({ recap }: { recap: RecapAnswer }) {
  const frame = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const room = frame.current as HTMLElement;
    const panel = room.firstElementChild as HTMLElement;
    const observer = new ResizeObserver(() => {
      const scale = Math.min(room.clientWidth / panel.offsetWidth, room.clientHeight / panel.offsetHeight);
      panel.style.setProperty("--fit", String(SHARE * scale));
    });
    observer.observe(room);
    observer.observe(panel);
    return () => observer.disconnect();
  }, []);
  return (
    <section ref={frame} class="display-recap" aria-label="Recap">
      <div class={`panel ${recap.fighters.length > MOST_IN_COLUMNS ? "crowded" : ""}`}>
        <Recap recap={recap} />
      </div>
    </section>
  );
}

export function DisplayRecap() {
  const { recap } = useRecap();
  return recap && <Fitted recap={recap} />;
}
