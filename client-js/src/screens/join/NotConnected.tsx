import { isOverlay } from "../../features/links/address.ts";
import type { Connection } from "../../net/connection.ts";
import { Button } from "../../ui/Button.tsx";
import { Splash } from "../../ui/Splash.tsx";
import "./Join.css";

interface Props {
  connection: Connection;
  /** The viewer was a spectator, whose screen may be on a stream. */
  watched?: boolean;
  /** The name of the seat that is being claimed. */
  claimed?: string;
  /** Goes back to the page that asks for a name, if there is one. */
  onBack?: () => void;
}

function Rejected({ connection, watched, claimed, onBack }: Props) {
  const back = onBack && <Button onClick={onBack}>{claimed ? "Back" : "Join again"}</Button>;
  if (watched) {
    return (
      <Splash title="Thanks for watching">
        <p>This link has closed. If the table has moved to a new one, the GM can send it to you.</p>
      </Splash>
    );
  }
  return (
    <Splash title={claimed ? "You were not let in" : "This link does not work"}>
      <p>{connection.rejection}</p>
      {back ?? <p>Check that you copied all of it, or ask your GM for a new one.</p>}
    </Splash>
  );
}

export function NotConnected(props: Props) {
  const { connection, claimed, onBack } = props;
  const state = connection.state.value;
  // An overlay is on air, so whatever is wrong it draws nothing.
  if (isOverlay) return state === "rejected" ? <p class="visually-hidden">{connection.rejection}</p> : null;
  if (state === "rejected") return <Rejected {...props} />;
  if (state === "waiting") {
    return (
      <Splash title="Waiting for the GM">
        <p role="status">The GM has been asked to let you in as {claimed}, and sees this number too.</p>
        <b class="join-code">{connection.claimCode}</b>
        <Button onClick={onBack}>Cancel</Button>
      </Splash>
    );
  }
  if (state !== "retrying") return <Splash title="Taking you to the table…" />;
  return (
    <Splash title="Cannot reach the table">
      <p role="alert">The page loaded, but its WebSocket does not connect. It will keep trying.</p>
      <p class="small">
        The server may have stopped. If it is behind a proxy, that must pass WebSocket upgrades on to <code>ws</code>.
      </p>
      <Button onClick={connection.retryNow}>Try now</Button>
    </Splash>
  );
}
