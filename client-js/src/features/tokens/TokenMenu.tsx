import {
  Archive,
  Copy,
  Dices,
  Ellipsis,
  Eye,
  EyeOff,
  LibraryBig,
  ListOrdered,
  LogOut,
  Pencil,
  ScrollText,
  Swords,
  Trash,
  Users,
  Zap,
} from "lucide-preact";
import { stillFighting } from "../../store/combat.ts";
import { type TableStore, useTable } from "../../store/table.ts";
import { IconButton } from "../../ui/Button.tsx";
import { confirmDialog } from "../../ui/Dialog.tsx";
import { Menu, MenuItem } from "../../ui/Menu.tsx";
import { toast } from "../../ui/Toasts.tsx";
import type { AnyDo } from "../../wire.ts";
import { keepFighters } from "../gear/keep.ts";
import { openSheet } from "./openSheet.tsx";
import { bringOn, inCombat, join, outsideCombat } from "./selection.ts";
import { ORDERS } from "./standingOrders.ts";
import { editWord, openEditToken } from "./TokenDialog.tsx";

/** Hides them or, if they are all hidden, reveals them. */
export function hideTokens(store: TableStore, tokens: string[]): void {
  store.send({ type: "tokens.hide", tokens, hidden: !tokens.every((id) => store.tokens[id]?.hidden) });
}

export async function deleteTokens(store: TableStore, tokens: string[]): Promise<void> {
  const [what, them] = tokens.length === 1 ? [store.nameOf(tokens[0]), "it"] : [`${tokens.length} tokens`, "them"];
  if (await store.send({ type: "tokens.delete", tokens })) toast(`Deleted ${what}. Undo brings ${them} back.`);
}

async function leaveCombat(store: TableStore, leaving: string[]): Promise<void> {
  const staying = stillFighting(store.combat)?.filter((token) => !leaving.includes(token));
  const ends = new Set(staying?.map((token) => store.tokens[token]?.side)).size < 2;
  const who = leaving.length === 1 ? store.nameOf(leaving[0]) : `${leaving.length} fighters`;
  const body = `${who} will take no more turns.${ends ? ` That ${store.isGm ? "ends" : "may end"} the combat.` : ""}`;
  if (!(await confirmDialog({ title: "Leave the combat?", body, action: "Leave", danger: true }))) return;
  await Promise.all(leaving.map((token) => store.send({ type: "combat.leave", token })));
}

const fightersOf = ({ view }: TableStore, tokens: string[]) =>
  Object.entries(view.gm?.roster ?? {}).flatMap(([id, { token }]) => (token && tokens.includes(token) ? id : []));

/** What can be done to the selected tokens, other than fighting. */
export function TokenMenu({ ids }: { ids: string[] }) {
  const store = useTable();
  const fighters = ids.filter((id) => !store.tokens[id]?.prop);
  const tokens = fighters.flatMap((id) => store.tokens[id] ?? []);
  const alive = fighters.length > 0;
  const only = ids.length === 1 ? ids[0] : undefined;
  const fighting = ids.filter((id) => inCombat(store, id));
  const idle = outsideCombat(store, ids);
  const hidden = ids.every((id) => store.tokens[id]?.hidden);
  const npcs = tokens.every(({ npc }) => npc);
  const physical = tokens.every(({ orders }) => orders?.physical);
  const turnShown = tokens.every(({ orders }) => orders?.turn_shown);
  const each = (which: string[], command: (token: string) => AnyDo) => () =>
    Promise.all(which.map((id) => store.send(command(id))));
  return (
    <>
      {only && <IconButton small icon={ScrollText} label="Sheet" onClick={() => openSheet(only)} />}
      <Menu
        label="Token menu"
        side="top"
        trigger={(props) => <IconButton {...props} small icon={Ellipsis} label="Token menu" />}
      >
        {only && (
          <MenuItem icon={Pencil} onSelect={() => openEditToken(only)}>
            {store.isGm && alive ? "Edit or assign…" : `${editWord(store)}…`}
          </MenuItem>
        )}
        {store.isGm && (
          <MenuItem icon={hidden ? Eye : EyeOff} onSelect={() => hideTokens(store, ids)}>
            {hidden ? "Reveal" : "Hide"}
          </MenuItem>
        )}
        {store.isGm && alive && (
          <MenuItem
            icon={ListOrdered}
            checked={turnShown}
            onSelect={each(fighters, (token) => ({ type: "token.orders", token, turn_shown: !turnShown }))}
          >
            Show its turn while unseen
          </MenuItem>
        )}
        {store.isGm && (
          <MenuItem icon={Copy} onSelect={() => bringOn(store, { type: "token.duplicate", tokens: ids })}>
            Duplicate
          </MenuItem>
        )}
        {store.isGm && (
          <MenuItem icon={LibraryBig} onSelect={() => keepFighters(store, fightersOf(store, ids))}>
            Save to the library
          </MenuItem>
        )}
        {idle.length > 0 && (
          <MenuItem icon={Swords} onSelect={() => join(store, idle)}>
            Join the combat
          </MenuItem>
        )}
        {idle.length > 0 && store.isGm && (
          <MenuItem icon={Zap} onSelect={() => join(store, idle, true)}>
            Join, surprised
          </MenuItem>
        )}
        {fighting.length > 0 && (
          <MenuItem icon={LogOut} onSelect={() => leaveCombat(store, fighting)}>
            Leave the combat
          </MenuItem>
        )}
        {alive && (
          <>
            <hr />
            <p class="eyebrow">When attacked</p>
            {npcs && (
              <MenuItem
                icon={Users}
                checked={tokens.every(({ orders }) => orders?.inherited)}
                onSelect={each(fighters, (token) => ({ type: "token.orders", token, defend: null }))}
              >
                Like the table’s other NPCs
              </MenuItem>
            )}
            {ORDERS.map(([defend, label, icon]) => (
              <MenuItem
                key={defend}
                icon={icon}
                checked={tokens.every(({ orders }) => orders?.defend === defend && !(npcs && orders.inherited))}
                onSelect={each(fighters, (token) => ({ type: "token.orders", token, defend }))}
              >
                {label}
              </MenuItem>
            ))}
          </>
        )}
        {(store.table.physical_dice || store.isGm) && <hr />}
        {store.table.physical_dice && alive && (
          <MenuItem
            icon={Dices}
            checked={physical}
            onSelect={each(fighters, (token) => ({ type: "token.orders", token, physical: !physical }))}
          >
            Type in physical dice
          </MenuItem>
        )}
        {store.isGm && (
          <MenuItem
            icon={Archive}
            onSelect={() => store.send({ type: "tokens.delete", tokens: ids, keep_fighters: true })}
          >
            Take off, keep in the roster
          </MenuItem>
        )}
        {store.isGm && (
          <MenuItem icon={Trash} danger onSelect={() => deleteTokens(store, ids)}>
            Delete
          </MenuItem>
        )}
      </Menu>
    </>
  );
}
