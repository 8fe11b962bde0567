import { useMemo } from "preact/hooks";
import { cellsOfRuns } from "../../board/cellRuns.ts";
import { outlineOf, rimOf } from "../../board/geometry.ts";
import type { Stage } from "../../board/gesture.ts";
import { SIGHTS } from "../../board/sightModes.ts";
import { useTable } from "../../store/table.ts";
import { Button } from "../../ui/Button.tsx";
import { Segments } from "../../ui/Segments.tsx";
import type { FogPaint } from "../../wire.ts";
import { Brush, Brushes, brushHint } from "./Brush.tsx";
import { settings } from "./currentTool.ts";
import { Panel } from "./Panel.tsx";

const FOG_PAINTS = [
  ["reveal", "Reveal"],
  ["cover", "Cover"],
  ["clear", "Give back to sight"],
] as const;
const FOG_HINTS = {
  reveal: "to show to everyone, whatever is in the way.",
  cover: "to hide from everyone, even in plain sight.",
  clear: "to wipe what you revealed or covered.",
};

const fog = settings({ paint: "reveal" as FogPaint["paint"] });

/** While the tool is in hand, what was revealed has a solid edge, and what was covered a dashed one and a shade. */
export function FogLayer(stage: Stage) {
  const { grid } = stage;
  const { revealed, covered } = useTable().view.fog ?? {};
  const byHand = useMemo(() => {
    const hidden = cellsOfRuns(grid, covered ?? []);
    return (
      <g class="tool-fog">
        <path class="shade" d={outlineOf(grid, hidden)} />
        <path class="covered" d={rimOf(grid, hidden)} />
        <path class="revealed" d={rimOf(grid, cellsOfRuns(grid, revealed ?? []))} />
      </g>
    );
  }, [grid, revealed, covered]);
  return (
    <>
      {byHand}
      <Brush {...stage} command={(cells) => ({ type: "fog.paint", paint: fog.now.paint, cells })} />
    </>
  );
}

export function FogPanel() {
  const store = useTable();
  const { paint } = fog.now;
  return (
    <Panel title="Fog" hint={`${brushHint()} ${FOG_HINTS[paint]}`}>
      <Segments label="Paint" options={FOG_PAINTS} value={paint} onChange={(paint) => fog.set({ paint })} />
      <Brushes />
      <Button small onClick={() => store.send({ type: "fog.paint", paint, cells: null })}>
        {paint === "clear" ? "Give back" : paint === "cover" ? "Cover" : "Reveal"} everything
      </Button>
      <Segments
        label="Sight"
        options={SIGHTS}
        value={store.view.scene?.sight ?? "off"}
        onChange={(sight) => store.send({ type: "scene.edit", sight })}
      />
      <Button small onClick={() => store.send({ type: "fog.forget" })}>
        Forget explored
      </Button>
    </Panel>
  );
}
