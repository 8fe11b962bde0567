import type { Stage } from "../../board/gesture.ts";
import { ZONE_LOOKS } from "../../board/Zones.tsx";
import { useTable } from "../../store/table.ts";
import { Segments } from "../../ui/Segments.tsx";
import { Switch } from "../../ui/Switch.tsx";
import type { ZoneView } from "../../wire.ts";
import { Brush, Brushes, brushHint } from "./Brush.tsx";
import { settings } from "./currentTool.ts";
import { Panel } from "./Panel.tsx";

const LEVELS = { light: [1, 2, 3, 4], cover: [1, 2, 3, 4, 5, 6], footing: [], height: [] };

const zone = settings({ kind: "cover" as ZoneView["kind"], light: 2, cover: 2, footing: 1, height: 2, wipe: false });

export function ZonesLayer(stage: Stage) {
  const { kind, wipe } = zone.now;
  return (
    <Brush {...stage} command={(cells) => ({ type: "zone.paint", kind, value: wipe ? 0 : zone.now[kind], cells })} />
  );
}

export function ZonesPanel() {
  const { kind, wipe, height } = zone.now;
  const units = useTable().view.scene?.grid.units;
  const setHeight = ({ valueAsNumber }: HTMLInputElement) =>
    Number.isFinite(valueAsNumber) && zone.set({ height: valueAsNumber });
  return (
    <Panel title="Zones" hint={`${brushHint()} to ${wipe ? "wipe" : "paint"} ${ZONE_LOOKS[kind].name.toLowerCase()}.`}>
      <Segments
        label="Kind"
        options={Object.entries(ZONE_LOOKS).map(([id, { name }]) => [id as typeof kind, name] as const)}
        value={kind}
        onChange={(kind) => zone.set({ kind })}
      />
      {!wipe && LEVELS[kind].length > 0 && (
        <Segments
          label="Level"
          options={LEVELS[kind].map((level) => [level, String(level)] as const)}
          value={zone.now[kind]}
          onChange={(level) => zone.set({ [kind]: level })}
        />
      )}
      {!wipe && kind === "height" && (
        <label class="row small">
          <input
            type="number"
            step="any"
            aria-label={`Height in ${units}`}
            defaultValue={height}
            onInput={(event) => setHeight(event.currentTarget)}
          />
          {units}
        </label>
      )}
      <Brushes />
      <Switch label="Wipe" checked={wipe} onChange={(wipe) => zone.set({ wipe })} />
    </Panel>
  );
}
