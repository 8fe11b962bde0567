import { describeToken } from "../../board/describeToken.ts";
import { tokenCentre } from "../../board/geometry.ts";
import { ping } from "../../board/Pings.tsx";
import { routeNote } from "../../board/Route.tsx";
import { doorsNear, swingDoor } from "../../board/Walls.tsx";
import { useTable } from "../../store/table.ts";
import { type Closable, Dialog, openDialog } from "../../ui/Dialog.tsx";
import { useShortcuts } from "../../ui/keys.ts";
import { toast } from "../../ui/Toasts.tsx";
import { openSheet } from "../tokens/SheetDialog.tsx";
import { selectDefault } from "../tokens/selection.ts";
import { deleteTokens, hideTokens } from "../tokens/TokenMenu.tsx";
import { takeTool, toolOf } from "./currentTool.ts";
import { letGoOfWalls } from "./WallTool.tsx";

type Row = [keys: string, meaning: string];

const SECTIONS: { title: string; needs?: "plays" | "isGm"; rows: Row[] }[] = [
  {
    title: "Fighting",
    needs: "plays",
    rows: [
      ["N", "Select your next token; with Shift, the one before"],
      ["T", "Target the next fighter; with Shift, the one before"],
      ["← ↑ ↓ →", "Step, or on your turn steer a move"],
      ["Enter", "Go there"],
      ["O", "Open or close the nearest door; with Shift, the next"],
      ["1–9", "Take that action, or give that answer"],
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
    ],
  },
  {
    title: "For the GM",
    needs: "isGm",
    rows: [
      ["S W Z G", "Select several, walls, zones, fog"],
      ["H", "Hide or reveal the selected tokens"],
      ["U", "Duplicate them"],
      ["Delete", "Delete them, or the picked walls"],
      ["Shift", "While moving: place freely, using no action"],
      ["Ctrl Z", "Undo; with Shift, redo"],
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
    </Dialog>
  );
}

export function openShortcuts(): void {
  openDialog((close) => <List onClose={close} />);
}

function after(ids: string[], id: string | null | undefined, { shiftKey }: KeyboardEvent): string | undefined {
  const index = ids.indexOf(id ?? "");
  return ids.at(shiftKey ? Math.max(index, 0) - 1 : (index + 1) % ids.length);
}

const control = (selector: string) => document.querySelector<HTMLElement>(selector);

/** The keys that belong to no one control, and a voice for what they change on the board. */
export function Shortcuts() {
  const store = useTable();
  const { selection, tokens, combat, plays, isGm } = store;
  const grid = store.view.scene?.grid;
  const [actor] = selection;
  const [selected, target] = [tokens[actor ?? ""], tokens[store.target.value ?? ""]];
  const inHand = toolOf(store);
  const mayEdit = isGm && selection.length > 0 && (inHand === "move" || inHand === "select");
  const remove = mayEdit && (() => deleteTokens(store, selection));
  const chat = () => {
    control('.side-handle > [aria-expanded="false"]')?.click();
    requestAnimationFrame(() => control(".chat input")?.focus());
    control(".chat input")?.focus();
  };
  useShortcuts({ "?": openShortcuts });
  useShortcuts(
    plays && grid
      ? {
          n: (event) => {
            const yours = Object.keys(tokens).filter((id) => tokens[id]?.yours);
            store.cellPick.value = null;
            store.select([after(yours, actor, event) ?? []].flat());
          },
          t: (event) => {
            const all = combat?.order.map(({ token }) => token) ?? Object.keys(tokens);
            const others = all.filter((id) => id !== actor);
            store.target.value = after(others, store.target.value, event) ?? null;
          },
          o: ({ shiftKey }) => {
            const door = doorsNear(store, grid)[Number(shiftKey)];
            if (door) swingDoor(store, door);
            else toast(selected ? `There is no door beside ${selected.name}.` : "Select a token first.", "error");
          },
          x: () => {
            const token = target ?? selected;
            if (token) ping(store, tokenCentre(grid, token.at, token.size));
          },
          a: () =>
            (control(".stage-dock :is([data-action], .prompt-choice)") ?? control(".stage-dock button"))?.focus(),
          e: () => control('.action-bar [data-action="pass"]')?.click(),
          i: () => actor && openSheet(actor),
          c: chat,
          h: mayEdit && (() => hideTokens(store, selection)),
          u: mayEdit && (() => store.send({ type: "token.duplicate", tokens: selection })),
          delete: remove,
          backspace: remove,
          escape:
            !store.cellPick.value &&
            (() => (inHand === "move" ? selectDefault(store) : letGoOfWalls() || takeTool("move"))),
        }
      : {},
  );
  return (
    <div class="visually-hidden" role="status">
      <p>{selected && `Selected: ${selection.length > 1 ? `${selection.length} tokens` : selected.name}`}</p>
      <p>{target && `Target: ${describeToken(store, target)}`}</p>
      <p>{routeNote.value.words}</p>
    </div>
  );
}
