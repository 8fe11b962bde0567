import { useState } from "preact/hooks";
import { isOverlay } from "../../features/links/address.ts";
import type { Connection } from "../../net/connection.ts";
import { forBrowser } from "../../store/browserStorage.ts";
import { Button } from "../../ui/Button.tsx";
import { Field } from "../../ui/Field.tsx";
import { focusOnce } from "../../ui/focus.ts";
import { Splash } from "../../ui/Splash.tsx";

export function NoKey() {
  return (
    <Splash title="You need a link to get in">
      <p>Ask your GM for the player link or the spectator link, and open it in this browser.</p>
      <p class="small">
        Running this server? <code>fracas links</code> prints every link again.
      </p>
    </Splash>
  );
}

export function NotConnected({ connection }: { connection: Connection }) {
  const state = connection.state.value;
  if (state === "rejected") {
    return (
      <Splash title="This link does not work">
        <p>{connection.rejection}</p>
        <p>Check that you copied all of it, or ask your GM for a new one.</p>
      </Splash>
    );
  }
  // An overlay is on air: while it waits, it shows nothing.
  if (isOverlay) return null;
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

export function AskName({ table, onName }: { table: string | null; onName: (name: string) => void }) {
  const [name, setName] = useState(forBrowser.get("name") ?? "");
  const submit = (event: Event) => {
    event.preventDefault();
    forBrowser.set("name", name.trim());
    onName(name.trim().replace(/\p{Cc}/gu, " "));
  };
  return (
    <Splash title={table ?? "Join the table"}>
      <p>You are invited to play. What should the others call you?</p>
      <form class="stack" onSubmit={submit}>
        <Field label="Your name">
          <input
            type="text"
            ref={focusOnce}
            value={name}
            maxLength={80}
            required
            autocomplete="nickname"
            onInput={(event) => setName(event.currentTarget.value)}
          />
        </Field>
        <Button type="submit" variant="primary" disabled={!name.trim()}>
          Take a seat
        </Button>
      </form>
    </Splash>
  );
}
