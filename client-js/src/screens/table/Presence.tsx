import { Eye, Users, WifiOff } from "lucide-preact";
import { useTable } from "../../store/table.ts";
import { Button } from "../../ui/Button.tsx";
import { duration } from "../../ui/format.ts";
import { Icon } from "../../ui/Icon.tsx";
import { Popover } from "../../ui/Menu.tsx";

export function ConnectionState() {
  const { connection, behind } = useTable();
  const live = connection?.state.value === "open";
  return (
    <span class={`connection ${live ? "live" : ""}`} role="status">
      {live ? <span class="lamp lit" /> : <Icon icon={WifiOff} size={14} />}
      <span>{live ? (behind ? `${duration(behind)} behind` : "Live") : "Reconnecting…"}</span>
    </span>
  );
}

export function Presence() {
  const store = useTable();
  const presence = store.presence.value;
  if (!presence) return null;
  const { seats, spectators } = presence;
  const label = `${seats.length} at the table, ${spectators} watching`;
  return (
    <Popover
      label="Who is here"
      trigger={(props) => (
        <Button {...props} variant="quiet" class="presence" icon={Users} aria-label={label}>
          <span data-text={seats.length} />
          {spectators > 0 && (
            <>
              <Icon icon={Eye} />
              <span data-text={spectators} />
            </>
          )}
        </Button>
      )}
    >
      <ul class="stack presence-list">
        {Object.entries(store.view.seats).map(([id, { name, role }]) => (
          <li key={id} class="row">
            <span class={`lamp ${seats.includes(id) ? "lit" : ""}`} />
            <span class="grow truncate">
              {name}
              {id === store.seat && <span class="muted"> (you)</span>}
            </span>
            {role === "gm" && <span class="badge accent">GM</span>}
            <span class="muted small">{seats.includes(id) ? "here" : "away"}</span>
          </li>
        ))}
        <li class="muted small">{spectators === 1 ? "1 spectator" : `${spectators} spectators`}</li>
      </ul>
    </Popover>
  );
}
