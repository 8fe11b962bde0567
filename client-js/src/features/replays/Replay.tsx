import { Pause, Play, RotateCcw, StepBack, StepForward } from "lucide-preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { TableContext, TableStore } from "../../store/table.ts";
import { applyFrame } from "../../store/updates.ts";
import { Button, IconButton } from "../../ui/Button.tsx";
import { focusOnce } from "../../ui/focus.ts";
import { Segments } from "../../ui/Segments.tsx";
import type { ReplayAnswer } from "../../wire.ts";
import { Log } from "../log/Log.tsx";
import { TableBoard } from "../table-board/TableBoard.tsx";
import { TurnOrder } from "../turns/TurnOrder.tsx";
import "./Replay.css";

/** Long enough to read a card; a frame without one, such as a move, goes by faster. */
const CARD_MS = 1600;
const QUIET_MS = 500;
const SPEEDS = [0.5, 1, 2, 4].map((speed) => [speed, `${speed}×`] as const);

export function Replay({ recording: { start, frames } }: { recording: ReplayAnswer }) {
  const store = useMemo(() => new TableStore(start), [start]);
  const [position, setPosition] = useState(0);
  const [playing, setPlaying] = useState(false);
  const [speed, setSpeed] = useState(1);
  const atEnd = position === frames.length;
  const go = (to: number) => {
    const next = frames[position];
    if (to < 0 || to > frames.length) return;
    if (next && to === position + 1) store.apply(next);
    else store.reset(frames.slice(0, to).reduce(applyFrame, start));
    setPosition(to);
  };
  useEffect(() => {
    if (!playing) return;
    if (atEnd) return setPlaying(false);
    const wait = frames[position - 1]?.cards.length ? CARD_MS : QUIET_MS;
    const timer = setTimeout(() => go(position + 1), wait / speed);
    return () => clearTimeout(timer);
  }, [playing, position, speed]);
  const seek = (to: number) => {
    setPlaying(false);
    go(to);
  };
  const toggle = () => {
    if (atEnd) go(0);
    setPlaying(!playing);
  };
  return (
    <TableContext.Provider value={store}>
      <div class="replay">
        <div class="replay-stage">
          <TableBoard follow />
          <div class="replay-order">
            <TurnOrder />
          </div>
        </div>
        <div class="replay-log">
          <Log />
        </div>
        <div class="replay-controls" role="toolbar" aria-label="Playback">
          <IconButton
            icon={StepBack}
            label="Step back"
            aria-disabled={position === 0}
            onClick={() => seek(position - 1)}
          />
          <Button
            variant="primary"
            class="square"
            icon={playing ? Pause : atEnd && position > 0 ? RotateCcw : Play}
            aria-label={playing ? "Pause" : "Play"}
            ref={focusOnce}
            onClick={toggle}
          />
          <IconButton
            icon={StepForward}
            label="Step forward"
            aria-disabled={atEnd}
            onClick={() => seek(position + 1)}
          />
          <input
            type="range"
            aria-label="Position"
            aria-valuetext={`Step ${position} of ${frames.length}`}
            max={frames.length}
            value={position}
            onInput={(event) => seek(event.currentTarget.valueAsNumber)}
          />
          <span class="muted small">
            {position} / {frames.length}
          </span>
          <Segments label="Speed" options={SPEEDS} value={speed} onChange={setSpeed} />
        </div>
      </div>
    </TableContext.Provider>
  );
}
