import {
  Armchair,
  BrickWall,
  CloudFog,
  Keyboard,
  type LucideIcon,
  MousePointer2,
  Paintbrush,
  PaintRoller,
  Pencil,
  Radio,
  Ruler as RulerIcon,
  SquareDashedMousePointer,
  Wrench,
} from "lucide-preact";
import type { ComponentType } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Stage } from "../../board/gesture.ts";
import { useTable } from "../../store/table.ts";
import { IconButton } from "../../ui/Button.tsx";
import { KeyTip } from "../../ui/KeyTip.tsx";
import { useShortcuts } from "../../ui/keys.ts";
import { byTouch } from "../../ui/touch.ts";
import { GM_TOOLS, type ToolName, takeTool, toolOf } from "./currentTool.ts";
import { DrawingLayer, DrawingPanel } from "./DrawTool.tsx";
import { FloorsLayer, FloorsPanel } from "./FloorTool.tsx";
import { FogLayer, FogPanel } from "./FogTool.tsx";
import { ObjectsLayer, ObjectsPanel } from "./ObjectTool.tsx";
import { Panel } from "./Panel.tsx";
import { Pointer, Ruler } from "./PointerTools.tsx";
import { openShortcuts } from "./ShortcutList.tsx";
import { WallsLayer, WallsPanel } from "./WallTool.tsx";
import { ZonesLayer, ZonesPanel } from "./ZoneTool.tsx";
import "./Tools.css";

interface Tool {
  label: string;
  key: string;
  icon: LucideIcon;
  Layer: ComponentType<Stage>;
  Settings?: ComponentType;
  /** How to use one that has no settings. */
  hint?: string;
}

const TOOLS: Record<ToolName, Tool> = {
  move: { label: "Move and target", key: "v", icon: MousePointer2, Layer: Pointer },
  select: {
    label: "Select several",
    key: "s",
    icon: SquareDashedMousePointer,
    Layer: Pointer,
    hint: "Drag a box, or press tokens one by one. Then drag any of them.",
  },
  ruler: { label: "Ruler", key: "r", icon: RulerIcon, Layer: Ruler, hint: "Drag between two cells, or press each." },
  ping: {
    label: "Ping",
    key: "p",
    icon: Radio,
    Layer: Pointer,
    hint: `Press a place to point everyone at it. A long press ${byTouch ? "" : "or Alt-click "}needs no tool.`,
  },
  draw: { label: "Draw", key: "d", icon: Pencil, Layer: DrawingLayer, Settings: DrawingPanel },
  walls: { label: "Walls", key: "w", icon: BrickWall, Layer: WallsLayer, Settings: WallsPanel },
  floors: { label: "Floors", key: "l", icon: PaintRoller, Layer: FloorsLayer, Settings: FloorsPanel },
  zones: { label: "Zones", key: "z", icon: Paintbrush, Layer: ZonesLayer, Settings: ZonesPanel },
  fog: { label: "Fog", key: "g", icon: CloudFog, Layer: FogLayer, Settings: FogPanel },
  objects: { label: "Objects", key: "j", icon: Armchair, Layer: ObjectsLayer, Settings: ObjectsPanel },
};

/** What the tool in hand hears and draws on the board. */
export function ToolLayer(stage: Stage) {
  const { Layer } = TOOLS[toolOf(useTable())];
  return <Layer {...stage} />;
}

export function ToolPanel() {
  const { label, Settings, hint } = TOOLS[toolOf(useTable())];
  if (Settings) return <Settings />;
  return hint ? <Panel title={label} hint={hint} /> : null;
}

/** On a phone it is folded into one button. */
export function ToolRail() {
  const store = useTable();
  const [open, setOpen] = useState(false);
  const inHand = toolOf(store);
  const names = (Object.keys(TOOLS) as ToolName[]).filter(
    (name) => (store.isGm || !GM_TOOLS.includes(name)) && (name !== "objects" || store.rules?.props.length),
  );
  useShortcuts(Object.fromEntries(names.map((name) => [TOOLS[name].key, () => takeTool(name)])));
  // A tool's panel stands where the actions do, and a player must not miss their turn behind it.
  const turn = !store.isGm && store.view.waiting?.yours && store.combat?.turn;
  useEffect(() => {
    if (turn) takeTool("move");
  }, [turn]);
  const take = (name: ToolName) => () => {
    takeTool(name === inHand ? "move" : name);
    setOpen(false);
  };
  return (
    <fieldset class={`tool-rail panel ${open ? "open" : ""}`} aria-label="Tools">
      <IconButton
        class="tool-fold"
        side="right"
        icon={inHand === "move" || open ? Wrench : TOOLS[inHand].icon}
        label="Board tools"
        aria-expanded={open}
        onClick={() => setOpen(!open)}
      />
      {names.map((name) => (
        <IconButton
          key={name}
          side="right"
          class={name === "walls" ? "tool-first" : ""}
          icon={TOOLS[name].icon}
          label={TOOLS[name].label}
          tip={<KeyTip label={TOOLS[name].label} press={TOOLS[name].key} />}
          aria-pressed={name === inHand}
          onClick={take(name)}
        />
      ))}
      <IconButton
        class="tool-first tool-keys"
        side="right"
        icon={Keyboard}
        label="Shortcuts"
        tip={<KeyTip label="Shortcuts" press="?" />}
        onClick={openShortcuts}
      />
    </fieldset>
  );
}
