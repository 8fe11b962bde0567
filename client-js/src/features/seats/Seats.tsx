import { Crown, Ellipsis, Merge, Pencil, RefreshCw, ScanEye, Swords, Trash, User, UserPlus } from "lucide-preact";
import { useState } from "preact/hooks";
import { useTable } from "../../store/table.ts";
import { useOpenDialog } from "../../store/useOpenDialog.tsx";
import { Button, IconButton } from "../../ui/Button.tsx";
import { type Closable, Dialog } from "../../ui/Dialog.tsx";
import { TextField } from "../../ui/Field.tsx";
import { compareNames } from "../../ui/format.ts";
import { Menu, MenuItem } from "../../ui/Menu.tsx";
import { Segments } from "../../ui/Segments.tsx";
import { Switch } from "../../ui/Switch.tsx";
import type { LinkView, SeatView } from "../../wire.ts";
import { CommandDialog } from "../forms/CommandDialog.tsx";
import { linkTo } from "../links/address.ts";
import { LinkRow } from "../links/Links.tsx";
import { MergeSeat, whomItPlays } from "./MergeSeat.tsx";

const FIRST_GM = "gm";

type SeatRole = "gm" | "player";
const ROLES = [
  ["player", "Player"],
  ["gm", "Co-GM"],
] as const;

/** With no `seat`, it makes one. */
function SeatForm({ seat, start, fixed, onClose }: Closable & { seat?: string; start: SeatRole; fixed?: boolean }) {
  const [typed, setTyped] = useState(useTable().view.seats[seat ?? ""]?.name ?? "");
  const [role, setRole] = useState(start);
  const name = typed.trim();
  return (
    <CommandDialog
      title={seat ? "Edit seat" : "New seat"}
      action={seat ? "Save" : "Add seat"}
      command={
        seat ? { type: "seat.edit", seat, name, ...(role !== start && { role }) } : { type: "seat.create", name, role }
      }
      onClose={onClose}
    >
      <TextField label="Name" value={typed} onChange={setTyped} required autofocus />
      {!fixed && <Segments label="Role" options={ROLES} value={role} onChange={setRole} />}
      <p class="muted small">
        {role === "gm" ? "A GM sees every secret and can do all that you can." : "A player acts for their own tokens."}
      </p>
    </CommandDialog>
  );
}

function RemoveSeat({ id, seat, onClose }: Closable & { id: string; seat: SeatView }) {
  const [others, setOthers] = useState(false);
  return (
    <CommandDialog
      title={`Remove ${seat.name}?`}
      action="Remove seat"
      danger
      command={{ type: "seat.remove", seat: id, replace_links: others }}
      onClose={onClose}
    >
      <p class="muted">Their link stops working at once. Their fighters stay, for you to play or assign.</p>
      {seat.role === "gm" && (
        <Switch
          label="Replace the other links too"
          hint="A co-GM could have copied the players’ and the spectators’ links. Everyone on those is dropped until you send them new ones."
          checked={others}
          onChange={setOthers}
        />
      )}
    </CommandDialog>
  );
}

function AssignTokens({ seat, onClose }: Closable & { seat: string }) {
  const store = useTable();
  const { seats } = store.view;
  const tokens = Object.entries(store.tokens).filter(([, { prop, owner }]) => !prop || owner);
  return (
    <Dialog title={`Tokens of ${seats[seat]?.name ?? "this seat"}`} size="small" onClose={onClose}>
      <div class="stack">
        <p class="muted small">
          {tokens.length
            ? "A token that is given to a seat is a player character, with an open sheet. One taken away is an NPC."
            : "There are no tokens on the board yet."}
        </p>
        {tokens.map(([token, { name, owner, npc }]) => (
          <Switch
            key={token}
            label={name}
            hint={npc ? "NPC" : `Played by ${seats[owner ?? ""]?.name ?? "the GM"}`}
            checked={owner === seat}
            onChange={(on) => store.send({ type: "token.edit", token, owner: on ? seat : null })}
          />
        ))}
      </div>
    </Dialog>
  );
}

interface Props {
  links: LinkView[];
  onReplace: (link: LinkView, name: string) => void;
  onViewAs: (seat: string) => void;
}

function Seat({
  id,
  seat,
  link,
  onReplace,
  onViewAs,
}: { id: string; seat: SeatView; link?: LinkView } & Omit<Props, "links">) {
  const store = useTable();
  const open = useOpenDialog();
  const role = seat.role === "gm" ? "gm" : "player";
  const name = `the link of ${seat.name}`;
  const plays = whomItPlays(store, id);
  const players = Object.values(store.view.seats).filter((other) => other.role === "player");
  const first = id === FIRST_GM;
  const remove = () => open((close) => <RemoveSeat id={id} seat={seat} onClose={close} />);
  const title = (
    <span class="row">
      <span class="truncate">{seat.name}</span>
      {id === store.seat && <span class="badge accent">You</span>}
      {!store.presence.value?.seats.includes(id) && <span class="badge">Away</span>}
    </span>
  );
  return (
    <LinkRow
      name={name}
      address={link ? linkTo(link.key) : null}
      icon={role === "gm" ? Crown : User}
      title={title}
      hint={
        role === "player"
          ? plays
          : first
            ? "Runs the table"
            : link
              ? "Co-GM"
              : "Co-GM. Only the first GM has their link"
      }
    >
      <Menu
        label={seat.name}
        trigger={(props) => <IconButton {...props} icon={Ellipsis} label={`More for ${seat.name}`} />}
      >
        {role === "player" && (
          <>
            <MenuItem icon={Swords} onSelect={() => open((close) => <AssignTokens seat={id} onClose={close} />)}>
              Assign tokens…
            </MenuItem>
            <MenuItem icon={ScanEye} onSelect={() => onViewAs(id)}>
              View as {seat.name}
            </MenuItem>
            {players.length > 1 && (
              <MenuItem icon={Merge} onSelect={() => open((close) => <MergeSeat seat={id} onClose={close} />)}>
                Merge into another seat…
              </MenuItem>
            )}
          </>
        )}
        <MenuItem
          icon={Pencil}
          onSelect={() => open((close) => <SeatForm seat={id} start={role} fixed={first} onClose={close} />)}
        >
          {first ? "Rename…" : "Name and role…"}
        </MenuItem>
        {link && (
          <MenuItem icon={RefreshCw} onSelect={() => onReplace(link, name)}>
            Replace link…
          </MenuItem>
        )}
        {!first && (
          <MenuItem icon={Trash} danger onSelect={remove}>
            Remove seat…
          </MenuItem>
        )}
      </Menu>
    </LinkRow>
  );
}

export function Seats({ links, onReplace, onViewAs }: Props) {
  const open = useOpenDialog();
  const seats = Object.entries(useTable().view.seats).sort(
    ([, a], [, b]) => a.role.localeCompare(b.role) || compareNames(a.name, b.name),
  );
  const add = (role: SeatRole) => () => open((close) => <SeatForm start={role} onClose={close} />);
  return (
    <div class="stack">
      <ul class="ruled-list">
        {seats.map(([id, seat]) => {
          const link = links.find((other) => other.seat === id);
          return (
            links.length > 0 && (
              <Seat key={id} id={id} seat={seat} link={link} onReplace={onReplace} onViewAs={onViewAs} />
            )
          );
        })}
      </ul>
      <div class="row wrap">
        <Button icon={UserPlus} onClick={add("player")}>
          Add a player
        </Button>
        <Button icon={Crown} onClick={add("gm")}>
          Add a co-GM
        </Button>
      </div>
    </div>
  );
}
