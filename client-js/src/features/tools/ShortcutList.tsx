import { useTable } from "../../store/table.ts";
import { Credits } from "../../ui/Credits.tsx";
import { type Closable, Dialog, openDialog } from "../../ui/Dialog.tsx";

type Row = [keys: string, meaning: string];

const SECTIONS: { title: string; needs?: "plays" | "isGm"; rows: Row[] }[] = [
  {
    title: "Fighting",
    needs: "plays",
    rows: [
      ["N", "Select your next token; with Shift, the one before"],
      ["T", "Target the next fighter; with Shift, the one before"],
      ["← ↑ ↓ →", "Step, or steer a move or an area"],
      ["Enter", "Go there, or confirm the area"],
      ["O", "Open or close the nearest door; with Shift, the next"],
      ["1–9", "Take that action, or give that answer"],
      ["0", "Back from the powers or the weapons"],
      ["A", "Go to the actions, then Tab and Enter"],
      ["E", "Pass"],
      ["I", "Show the sheet"],
      ["C", "Chat; Esc comes back"],
      ["Esc", "Cancel, or put the tool down"],
    ],
  },
  {
    title: "Looking",
    rows: [
      ["+ −", "Zoom"],
      ["F", "Show the fighters"],
      ["B", "Show the whole board"],
      ["← ↑ ↓ →", "Pan, with nothing selected"],
      ["?", "This list"],
    ],
  },
  {
    title: "Tools",
    needs: "plays",
    rows: [
      ["V", "Move and target"],
      ["R", "Ruler"],
      ["P", "Ping"],
      ["X", "Ping the target, or your token"],
      ["D", "Draw"],
      ["Ctrl Z", "Undo your last drawing or move"],
    ],
  },
  {
    title: "For the GM",
    needs: "isGm",
    rows: [
      ["S W Z G", "Select several, walls, zones, fog"],
      ["L", "Floors"],
      ["J", "Objects: comma and full stop choose, arrows and Enter place"],
      ["Ctrl A", "Select every fighter; again, the objects too"],
      ["H", "Hide or reveal the selected tokens"],
      ["U", "Duplicate them"],
      ["Delete", "Delete them, or the picked walls"],
      ["Shift", "While moving: place freely, using no action"],
      ["Ctrl Z", "Undo the last play, or your last act on this scene; with Shift, redo"],
    ],
  },
];

function List({ onClose }: Closable) {
  const store = useTable();
  return (
    <Dialog title="Shortcuts" size={store.plays ? "large" : "small"} onClose={onClose}>
      <div class="shortcuts">
        {SECTIONS.filter(({ needs }) => !needs || store[needs]).map(({ title, rows }) => (
          <section key={title}>
            <h3 class="eyebrow">{title}</h3>
            <dl>
              {rows.map(([keys, meaning]) => (
                <div key={meaning} class="row">
                  <dt>
                    {keys.split(" ").map((key) => (
                      <kbd key={key}>{key}</kbd>
                    ))}
                  </dt>
                  <dd class="grow">{meaning}</dd>
                </div>
              ))}
            </dl>
          </section>
        ))}
      </div>
      <Credits />
    </Dialog>
  );
}

export function openShortcuts(): void {
  openDialog((close) => <List onClose={close} />);
}
