import { describeToken } from "../../board/describeToken.ts";
import { tokenCentre } from "../../board/geometry.ts";
import { useUndoKeys } from "../../features/rulings/Undo.tsx";
import { doorsNear, swingDoor } from "../../features/table-board/DoorLayer.tsx";
import { routeNote } from "../../features/table-board/routes.tsx";
import { openSheet } from "../../features/tokens/openSheet.tsx";
import { bringOn, objectsOn, selectAll, selectDefault } from "../../features/tokens/selection.ts";
import { deleteTokens, hideTokens } from "../../features/tokens/TokenMenu.tsx";
import { takeTool, toolOf } from "../../features/tools/currentTool.ts";
import { ping } from "../../features/tools/ping.ts";
import { openShortcuts } from "../../features/tools/ShortcutList.tsx";
import { letGoOfWalls } from "../../features/tools/WallTool.tsx";
import { useTable } from "../../store/table.ts";
import { useKeys, useShortcuts } from "../../ui/keys.ts";
import { toast } from "../../ui/Toasts.tsx";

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
  const maySelect = isGm && plays && (inHand === "move" || inHand === "select");
  const mayEdit = maySelect && selection.length > 0;
  const remove = mayEdit && (() => deleteTokens(store, selection));
  const chat = () => {
    control('.side-handle > [aria-expanded="false"]')?.click();
    // Once the panel has been drawn open, and before the next key.
    queueMicrotask(() => control(".chat input")?.focus());
  };
  useUndoKeys();
  useKeys(({ key, ctrlKey, metaKey, altKey, shiftKey, repeat }) => {
    if (!maySelect || key.toLowerCase() !== "a" || !(ctrlKey || metaKey) || altKey || shiftKey) return false;
    if (!repeat) selectAll(store);
    return true;
  });
  useShortcuts({ "?": openShortcuts });
  useShortcuts(
    plays && grid
      ? {
          n: (event) => {
            const yours = Object.keys(tokens).filter((id) => tokens[id]?.yours && !tokens[id].prop);
            store.cellPick.value = null;
            store.select([after(yours, actor, event) ?? []].flat());
          },
          t: (event) => {
            const all = combat ? [...combat.order.map(({ token }) => token), ...objectsOn(store)] : Object.keys(tokens);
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
            (
              control(".stage-dock :is([data-action], [data-shelf], .prompt-choice)") ?? control(".stage-dock button")
            )?.focus(),
          e: () => control('.action-bar [data-action="pass"]')?.click(),
          i: () => actor && openSheet(actor),
          c: chat,
          h: mayEdit && (() => hideTokens(store, selection)),
          u: mayEdit && (() => bringOn(store, { type: "token.duplicate", tokens: selection })),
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
      <p>{target && `Target: ${describeToken(target, grid)}`}</p>
      <p>{routeNote.value.words}</p>
    </div>
  );
}
