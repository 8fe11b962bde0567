import { Crown, Eye, Swords, X } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { openLink } from "../../features/links/address.ts";
import { forgetSeat, type KnownSeat, knownSeats } from "../../store/knownSeats.ts";
import { Button, IconButton } from "../../ui/Button.tsx";
import { confirmDialog, Dialogs } from "../../ui/Dialog.tsx";
import { TextField } from "../../ui/Field.tsx";
import { dated } from "../../ui/format.ts";
import { Icon } from "../../ui/Icon.tsx";
import { Problem } from "../../ui/Notices.tsx";
import { Splash } from "../../ui/Splash.tsx";
import "./Join.css";

function Known({
  seat: { key, tableName, role, name, at },
  onForgotten,
}: {
  seat: KnownSeat;
  onForgotten: () => void;
}) {
  const who = { gm: "As the GM", player: name ? `As ${name}` : "As a player" }[role as string] ?? "Watching";
  const forget = async () => {
    const body = "Nothing changes at the table, but this browser will need a link to come back.";
    if (!(await confirmDialog({ title: `Forget ${tableName}?`, body, action: "Forget", danger: true }))) return;
    forgetSeat(key);
    onForgotten();
  };
  return (
    <li class="row">
      <button type="button" class="tile row grow" onClick={() => openLink(key)}>
        <span class="emblem">
          <Icon icon={role === "gm" ? Crown : role === "player" ? Swords : Eye} size={18} />
        </span>
        <span class="grow">
          <b class="truncate">{tableName}</b>
          <small class="muted truncate">{at ? `${who} · ${dated(at)}` : who}</small>
        </span>
      </button>
      <IconButton icon={X} label={`Forget ${tableName}`} onClick={forget} />
    </li>
  );
}

/** A page on a home screen has no address bar, and links from other apps open in the browser. */
function PasteLink() {
  const [pasted, setPasted] = useState("");
  const [problem, setProblem] = useState<string | null>(null);
  const submit = (event: Event) => {
    event.preventDefault();
    const [, address, key] = /(https?:\/\/[^\s#]+)?#([\w-]+)/i.exec(pasted) ?? [];
    if (!key) setProblem("That is not a whole link. It ends in # and a long key.");
    else if (address && address !== location.origin + location.pathname) location.assign(`${address}#${key}`);
    else openLink(key);
  };
  return (
    <form class="stack join-paste" onSubmit={submit}>
      <div class="row">
        <TextField label="Paste a link" value={pasted} onChange={setPasted} maxLength={2000} required />
        <Button type="submit">Open</Button>
      </div>
      <Problem text={problem} />
    </form>
  );
}

/** The bare address. */
export function Home() {
  const [seats, setSeats] = useState(knownSeats);
  useEffect(() => {
    document.title = "Fracas";
  }, []);
  return (
    <Splash title={seats.length ? "Your tables" : "You need a link to get in"}>
      {seats.length ? (
        <ul class="known-seats" aria-label="Your tables">
          {seats.map((seat) => (
            <Known key={seat.key} seat={seat} onForgotten={() => setSeats(knownSeats())} />
          ))}
        </ul>
      ) : (
        <p>
          Ask your GM for the player link or the spectator link. If you have played before, your seat is still there.
        </p>
      )}
      <PasteLink />
      <p class="small">
        Running this server? Its host link makes new tables, and <code>fracas links</code> prints every link again.
      </p>
      <Dialogs />
    </Splash>
  );
}
