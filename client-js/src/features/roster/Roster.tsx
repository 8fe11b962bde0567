import {
  Download,
  Ellipsis,
  Eye,
  EyeOff,
  FileUp,
  LibraryBig,
  MapPinOff,
  MapPinPlus,
  Pencil,
  Trash,
  UsersRound,
} from "lucide-preact";
import { useState } from "preact/hooks";
import { healthInWords } from "../../board/describeToken.ts";
import { saveFile } from "../../store/saveFile.ts";
import { type TableStore, useTable } from "../../store/table.ts";
import { Button, IconButton } from "../../ui/Button.tsx";
import { type Closable, Dialog, openDialog } from "../../ui/Dialog.tsx";
import { compareNames, counted } from "../../ui/format.ts";
import { lazy } from "../../ui/lazy.tsx";
import { Menu, MenuItem } from "../../ui/Menu.tsx";
import { Nothing } from "../../ui/Notices.tsx";
import { Tabs } from "../../ui/Tabs.tsx";
import { toast } from "../../ui/Toasts.tsx";
import { toggled } from "../../ui/toggled.ts";
import type { FighterListing } from "../../wire.ts";
import { keepFighters } from "../gear/keep.ts";
import { objectWords } from "../gear/objectWords.ts";
import { openImport } from "../imports/ImportDialog.tsx";
import { Avatar } from "../tokens/Avatar.tsx";
import { bringOn } from "../tokens/selection.ts";
import { openEditFighter, openEditToken } from "../tokens/TokenDialog.tsx";
import "./Roster.css";

const Library = lazy(async () => (await import("./Library.tsx")).Library);
const LibraryButtons = lazy(async () => (await import("./Library.tsx")).LibraryButtons);

type Fighter = FighterListing & { id: string };

const TABS = [
  ["fighters", "Your fighters"],
  ["library", "Library"],
  ["objects", "Objects"],
] as const;

export function openRoster(): void {
  openDialog((close) => <Roster onClose={close} />);
}

/** What can be done to some fighters. An action that applies to none of them is undefined. */
function actionsOn(store: TableStore, chosen: Fighter[]) {
  const tokens = chosen.flatMap(({ token }) => token ?? []);
  const absent = chosen.flatMap(({ id, token }) => (token ? [] : id));
  const place = (hidden: boolean | null) =>
    absent.length ? () => bringOn(store, { type: "fighter.place", fighters: absent, hidden }) : undefined;
  const remove = async () => {
    if (await store.send({ type: "fighter.delete", fighters: chosen.map(({ id }) => id), with_tokens: true }))
      toast("Deleted from the roster and every scene. Undo takes that back.");
  };
  return {
    place: place(null),
    placeSeen: chosen.some(({ hidden }) => hidden) ? place(false) : undefined,
    placeHidden: place(true),
    takeOff: tokens.length ? () => store.send({ type: "tokens.delete", tokens, keep_fighters: true }) : undefined,
    keep: () =>
      keepFighters(
        store,
        chosen.map(({ id }) => id),
      ),
    remove,
  };
}

function FighterRow({ fighter, ticked, onTick }: { fighter: Fighter; ticked: boolean; onTick: () => void }) {
  const store = useTable();
  const { name, side, owner, placed, token: id } = fighter;
  const token = store.tokens[id ?? ""];
  const { place, placeSeen, placeHidden, takeOff, keep, remove } = actionsOn(store, [fighter]);
  const state = token ? healthInWords(token) : placed ? "On another scene" : "Not placed";
  const about = [
    fighter.is_object ? token?.prop && objectWords(token.prop) : side,
    store.view.seats[owner ?? ""]?.name,
    state,
  ];
  return (
    <li class="row" aria-label={name}>
      <label class="row grow">
        <input type="checkbox" aria-label={`Select ${name}`} checked={ticked} onChange={onTick} />
        <Avatar token={token ?? fighter} size={34} />
        <span class="grow">
          <b class="truncate">{name}</b>
          <span class="muted small truncate">{about.filter(Boolean).join(" · ")}</span>
        </span>
      </label>
      {token && <span class={`badge ${token.hidden ? "secret" : "accent"}`}>{token.hidden ? "Hidden" : "Here"}</span>}
      {!token && fighter.hidden && <span class="badge secret">Hidden</span>}
      <Button small class="roster-main" variant={token ? "quiet" : "plain"} onClick={takeOff ?? place}>
        {token ? "Take off" : "Place"}
      </Button>
      <Menu
        label={name}
        trigger={(objects) => <IconButton {...objects} small icon={Ellipsis} label={`More for ${name}`} />}
      >
        {placeSeen && (
          <MenuItem icon={Eye} onSelect={placeSeen}>
            Place in the open
          </MenuItem>
        )}
        {placeHidden && !placeSeen && (
          <MenuItem icon={EyeOff} onSelect={placeHidden}>
            Place hidden
          </MenuItem>
        )}
        <MenuItem icon={Pencil} onSelect={() => (id ? openEditToken(id) : openEditFighter(store, fighter.id))}>
          Edit…
        </MenuItem>
        <MenuItem icon={LibraryBig} onSelect={keep}>
          Save to the library
        </MenuItem>
        <MenuItem icon={Trash} danger onSelect={remove}>
          Delete
        </MenuItem>
      </Menu>
    </li>
  );
}

function Fighters({ all, noun }: { all: Fighter[]; noun: string }) {
  const store = useTable();
  const [search, setSearch] = useState("");
  const [ticked, setTicked] = useState<string[]>([]);
  if (!all.length) {
    return <Nothing icon={UsersRound}>No fighters yet. Import a roster, or add some from the library.</Nothing>;
  }
  const listed = all.filter(({ name, side }) => `${name} ${side}`.toLowerCase().includes(search.trim().toLowerCase()));
  const chosen = listed.filter(({ id }) => ticked.includes(id));
  const { place, placeHidden, takeOff, keep, remove } = actionsOn(store, chosen);
  const buttons = [
    [MapPinPlus, "Place", place],
    [EyeOff, "Place hidden", placeHidden],
    [MapPinOff, "Take off", takeOff],
    [LibraryBig, "To the library", keep],
    [Trash, "Delete", remove],
  ] as const;
  return (
    <>
      <div class="roster-bar">
        <label class="row small muted">
          <input
            type="checkbox"
            aria-label="Select all"
            checked={chosen.length > 0 && chosen.length === listed.length}
            indeterminate={chosen.length > 0 && chosen.length < listed.length}
            onChange={() => setTicked(chosen.length ? [] : listed.map(({ id }) => id))}
          />
          {chosen.length ? `${chosen.length} selected` : counted(listed.length, noun)}
        </label>
        {chosen.length ? (
          <div class="row wrap" role="toolbar" aria-label={`Selected ${noun}s`}>
            {buttons.map(([icon, label, act]) => (
              <Button small key={label} icon={icon} disabled={!act} onClick={act}>
                {label}
              </Button>
            ))}
          </div>
        ) : (
          <input
            type="search"
            aria-label={`Find a ${noun}`}
            placeholder="Find by name or side"
            value={search}
            onInput={(event) => setSearch(event.currentTarget.value)}
          />
        )}
      </div>
      <ul class="ruled-list roster-list">
        {listed.map((fighter) => (
          <FighterRow
            key={fighter.id}
            fighter={fighter}
            ticked={chosen.includes(fighter)}
            onTick={() => setTicked(toggled(ticked, fighter.id))}
          />
        ))}
      </ul>
    </>
  );
}

function Roster({ onClose }: Closable) {
  const store = useTable();
  const [chosen, setTab] = useState<(typeof TABS)[number][0]>("fighters");
  const all = Object.entries(store.view.gm?.roster ?? {})
    .map(([id, listing]) => ({ id, ...listing }))
    .sort(
      (a, b) => Number(!a.owner) - Number(!b.owner) || a.side.localeCompare(b.side) || compareNames(a.name, b.name),
    );
  const objects = all.filter(({ is_object }) => is_object);
  const tab = chosen === "objects" && !objects.length ? "fighters" : chosen;
  const rosterButtons = (
    <>
      <Menu
        label="Export"
        side="top"
        trigger={(objects) => (
          <Button {...objects} icon={Download} disabled={!all.length}>
            Export
          </Button>
        )}
      >
        <MenuItem hint="for a spreadsheet" onSelect={() => saveFile(store, { type: "roster", format: "csv" })}>
          CSV
        </MenuItem>
        <MenuItem onSelect={() => saveFile(store, { type: "roster", format: "json" })}>JSON</MenuItem>
      </Menu>
      <Button icon={FileUp} onClick={() => openImport()}>
        Import
      </Button>
    </>
  );
  const footer = (
    <>
      <span class="grow muted small truncate">Scene: {store.view.scene?.name}</span>
      {tab === "library" ? <LibraryButtons /> : rosterButtons}
    </>
  );
  return (
    <Dialog title="Roster" onClose={onClose} footer={footer}>
      <div class="roster">
        <Tabs
          label="Roster"
          tabs={TABS.filter(([id]) => id !== "objects" || objects.length)}
          value={tab}
          onChange={setTab}
        >
          {tab === "fighters" && <Fighters all={all.filter(({ is_object }) => !is_object)} noun="fighter" />}
          {tab === "library" && <Library />}
          {tab === "objects" && <Fighters all={objects} noun="object" />}
        </Tabs>
      </div>
    </Dialog>
  );
}
