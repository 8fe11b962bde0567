import { Check } from "lucide-preact";
import { useState } from "preact/hooks";
import { Drawing, INKS } from "../../board/Drawings.tsx";
import { between, distance, type Point, toWire } from "../../board/geometry.ts";
import { type Gesture, type Stage, useGesture } from "../../board/gesture.ts";
import { useTable } from "../../store/table.ts";
import { Button } from "../../ui/Button.tsx";
import { type Closable, openDialog } from "../../ui/Dialog.tsx";
import { TextField } from "../../ui/Field.tsx";
import { inWords } from "../../ui/format.ts";
import { Icon } from "../../ui/Icon.tsx";
import { Segments } from "../../ui/Segments.tsx";
import { Switch } from "../../ui/Switch.tsx";
import { byTouch } from "../../ui/touch.ts";
import type { DrawingCreate, DrawingView } from "../../wire.ts";
import { CommandDialog } from "../forms/CommandDialog.tsx";
import { settings } from "./currentTool.ts";
import { Panel } from "./Panel.tsx";

const MOST_POINTS = 2000;
const SPACING_PX = 4;
const HINTS = {
  line: `Drag to draw freehand.${byTouch ? "" : " Hold Shift for a straight line."}`,
  rectangle: "Drag from one corner to the other.",
  ellipse: "Drag from one corner to the other.",
  label: "Press where the words should go.",
  erase: "Press a drawing, or drag across several.",
};
type Mode = keyof typeof HINTS;

const pen = settings({ mode: "line" as Mode, colour: "white" as DrawingView["colour"], hidden: false });

function LabelDialog({ label, onClose }: Closable & { label: DrawingCreate }) {
  const [text, setText] = useState("");
  return (
    <CommandDialog title="Add a label" action="Add" command={text.trim() ? { ...label, text } : null} onClose={onClose}>
      <TextField label="Text" maxLength={300} value={text} onChange={setText} autofocus />
    </CommandDialog>
  );
}

export function DrawingLayer({ camera }: Stage) {
  const store = useTable();
  const [sketch, setSketch] = useState<DrawingView | null>(null);
  const erase = (down: PointerEvent): Gesture => {
    const rubbed = new Set<SVGElement>();
    let last: Point = [down.clientX, down.clientY];
    const rub = (_: unknown, event: PointerEvent) => {
      const now: Point = [event.clientX, event.clientY];
      const steps = Math.ceil(distance(last, now) / (3 * SPACING_PX)) || 1;
      for (let step = 1; step <= steps; step++)
        for (const element of document.elementsFromPoint(...between(last, now, step / steps))) {
          const drawing = element.closest<SVGElement>("[data-drawing]");
          drawing?.setAttribute("opacity", "0.25");
          if (drawing) rubbed.add(drawing);
        }
      last = now;
    };
    const cancel = () => {
      for (const drawing of rubbed) drawing.removeAttribute("opacity");
    };
    rub(null, down);
    const end = async () => {
      const drawings = [...rubbed].flatMap(({ dataset }) => dataset.drawing ?? []);
      if (drawings.length) await store.send({ type: "drawing.delete", drawings });
      cancel();
    };
    return { move: rub, end, cancel };
  };
  useGesture(camera, (start, down) => {
    const { mode: shape, colour } = pen.now;
    if (shape === "erase") return erase(down);
    const hidden = pen.now.hidden && store.isGm;
    let points = [start];
    let drawn: DrawingView | null = null;
    const command = (): DrawingCreate => ({
      type: "drawing.create",
      shape,
      colour,
      hidden,
      points: points.map(toWire),
    });
    // After the click that follows a tap, which would otherwise land in the dialog.
    const ask = () => setTimeout(() => openDialog((close) => <LabelDialog label={command()} onClose={close} />), 50);
    if (shape === "label") return { end: ask };
    return {
      move: (point, event) => {
        if (shape !== "line" || event.shiftKey) points = [start, point];
        else if (points.length < MOST_POINTS && distance(point, points.at(-1) ?? start) * camera.scale >= SPACING_PX)
          points.push(point);
        drawn = { shape, colour, hidden, points: points.map(toWire), text: "", yours: false };
        setSketch(drawn);
      },
      end: async () => {
        if (points.length > 1) await store.send(command());
        setSketch((now) => (now === drawn ? null : now));
      },
      cancel: () => setSketch(null),
    };
  });
  return sketch && <Drawing drawing={sketch} />;
}

export function DrawingPanel() {
  const store = useTable();
  const { mode, colour, hidden } = pen.now;
  const drawings = Object.entries(store.view.drawings).flatMap(([id, { yours }]) => (yours ? id : []));
  return (
    <Panel title="Draw" hint={HINTS[mode]}>
      <Segments
        label="Shape"
        options={Object.keys(HINTS).map((id) => [id as Mode, inWords(id)] as const)}
        value={mode}
        onChange={(mode) => pen.set({ mode })}
      />
      {mode === "erase" ? (
        <Button small disabled={!drawings.length} onClick={() => store.send({ type: "drawing.delete", drawings })}>
          {store.isGm ? "Erase all" : "Erase all of mine"}
        </Button>
      ) : (
        <fieldset class="tool-inks" aria-label="Colour">
          {Object.entries(INKS).map(([ink, background]) => (
            <button
              key={ink}
              type="button"
              style={{ background }}
              title={inWords(ink)}
              aria-label={inWords(ink)}
              aria-pressed={ink === colour}
              onClick={() => pen.set({ colour: ink as typeof colour })}
            >
              {ink === colour && <Icon icon={Check} size={14} />}
            </button>
          ))}
        </fieldset>
      )}
      {store.isGm && mode !== "erase" && (
        <Switch label="Hidden" checked={hidden} onChange={(hidden) => pen.set({ hidden })} />
      )}
    </Panel>
  );
}
