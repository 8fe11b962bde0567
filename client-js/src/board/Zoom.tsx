import { Focus, Maximize, Minus, Plus } from "lucide-preact";
import { IconButton } from "../ui/Button.tsx";
import { KeyTip } from "../ui/KeyTip.tsx";
import { useShortcuts } from "../ui/keys.ts";
import { boundsOf } from "./geometry.ts";
import type { Stage } from "./gesture.ts";

const STEP = 1.4;

export function Zoom({ grid, camera, onShowFighters }: Stage & { onShowFighters: () => void }) {
  const controls = [
    { key: "+", icon: Plus, label: "Zoom in", pinch: true, run: () => camera.zoomBy(STEP) },
    { key: "-", icon: Minus, label: "Zoom out", pinch: true, run: () => camera.zoomBy(1 / STEP) },
    { key: "f", icon: Focus, label: "Show the fighters", run: onShowFighters },
    { key: "b", icon: Maximize, label: "Show the whole board", run: () => camera.show(boundsOf(grid), 1) },
  ];
  useShortcuts({ "=": controls[0]?.run, ...Object.fromEntries(controls.map(({ key, run }) => [key, run])) });
  return (
    <div class="board-zoom panel">
      {controls.map(({ key, icon, label, pinch, run }) => (
        <IconButton
          key={key}
          small
          side="left"
          class={pinch ? "board-wide" : ""}
          icon={icon}
          label={label}
          tip={<KeyTip label={label} press={key} />}
          onClick={run}
        />
      ))}
    </div>
  );
}
