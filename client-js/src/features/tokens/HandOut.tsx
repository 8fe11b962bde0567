import { ChevronDown, UserRoundPlus, X } from "lucide-preact";
import type { ComponentType } from "preact";
import { useState } from "preact/hooks";
import { bySide, PARTY } from "../../board/sides.ts";
import { useTable } from "../../store/table.ts";
import { Button, IconButton } from "../../ui/Button.tsx";
import { Icon } from "../../ui/Icon.tsx";
import { Menu, MenuItem } from "../../ui/Menu.tsx";
import "./HandOut.css";

const MOST_OFFERED = 3;

/** Offers the GM a one-click way to give a fighter to a player who has none. `Instead` offers something else for that seat. */
export function HandOut({ Instead }: { Instead: ComponentType<{ seat: string }> }) {
  const store = useTable();
  const [dismissed, setDismissed] = useState<string[]>([]);
  const present = store.presence.value?.seats ?? [];
  const waiting = Object.entries(store.view.seats).find(
    ([id, { role }]) =>
      role === "player" &&
      present.includes(id) &&
      !dismissed.includes(id) &&
      !Object.values(store.view.proposals).some(({ seat }) => seat === id) &&
      !Object.values(store.view.gm?.roster ?? {}).some(({ owner }) => owner === id),
  );
  // The fighter of a seat that has been removed still names it.
  const unclaimed = (owner: string | null) => store.view.seats[owner ?? ""]?.role !== "player";
  const free = bySide(store.tokens).filter(
    ([, { owner, hidden, out, prop }]) => !prop && unclaimed(owner) && !hidden && !out,
  );
  const absent = Object.entries(store.view.gm?.roster ?? {}).filter(
    ([, { owner, side, token, is_object }]) => !is_object && unclaimed(owner) && !token && side === PARTY,
  );
  if (!waiting || free.length + absent.length === 0) return null;
  const [seat, { name }] = waiting;
  const likely = free.filter(([, { side }]) => side === PARTY).slice(0, MOST_OFFERED);
  const others = free.filter((entry) => !likely.includes(entry));
  const give = (token: string) => () => store.send({ type: "token.edit", token, owner: seat });
  const bringIn = (fighter: string) => async () => {
    if (await store.send({ type: "fighter.place", fighters: [fighter] }))
      store.send({ type: "fighter.edit", fighter, owner: seat });
  };
  return (
    <section class="hand-out panel" aria-label={`A fighter for ${name}`}>
      <Icon icon={UserRoundPlus} />
      <p class="truncate">
        <b>{name}</b> has no fighter yet
      </p>
      <Instead seat={seat} />
      {likely.map(([token, fighter], index) => (
        <Button key={token} small variant={index ? "plain" : "primary"} onClick={give(token)}>
          <span class="truncate">
            Give {fighter.name} to {name}
          </span>
        </Button>
      ))}
      {others.length + absent.length > 0 && (
        <Menu
          label={`Fighters for ${name}`}
          trigger={(props) => (
            <Button {...props} small icon={ChevronDown}>
              {likely.length ? "Another" : "Choose one"}
            </Button>
          )}
        >
          {absent.map(([id, fighter]) => (
            <MenuItem key={id} hint="from the roster" onSelect={bringIn(id)}>
              {fighter.name}
            </MenuItem>
          ))}
          {others.map(([token, fighter]) => (
            <MenuItem key={token} hint={fighter.side} onSelect={give(token)}>
              {fighter.name}
            </MenuItem>
          ))}
        </Menu>
      )}
      <IconButton small icon={X} label="Not now" onClick={() => setDismissed([...dismissed, seat])} />
    </section>
  );
}
