import { useState } from "preact/hooks";
import { reach } from "../../features/links/reach.ts";
import { TunnelState } from "../../features/links/Tunnel.tsx";
import type { Connection, Refusal } from "../../net/connection.ts";
import { confirmDialog } from "../../ui/Dialog.tsx";
import { Problem } from "../../ui/Notices.tsx";
import { Switch } from "../../ui/Switch.tsx";

const HINTS = {
  off: "Friends anywhere can join, through a free Cloudflare tunnel.",
  starting: "Asking Cloudflare for an address.",
  up: "Every link now has the tunnel's address, which is new each time.",
  down: "Fracas keeps trying.",
};

const mayClose = () =>
  confirmDialog({
    title: "Stop sharing?",
    body: "Everyone who came through the tunnel is cut off. The next tunnel has another address, and needs new links.",
    action: "Stop sharing",
    danger: true,
  });

export function Sharing({ connection }: { connection: Connection }) {
  const [refusal, setRefusal] = useState<string | null>(null);
  const { tunnel = "off", problem = null } = reach.value ?? {};
  const change = async (on: boolean) => {
    if (tunnel === "up" && !(await mayClose())) return;
    setRefusal(null);
    connection.attempt({ type: "server.share", on }).catch(({ message }: Refusal) => setRefusal(message));
  };
  return (
    <section class="host-share panel stack" aria-label="Sharing">
      <Switch label="Share on the internet" hint={HINTS[tunnel]} checked={tunnel !== "off"} onChange={change} />
      <TunnelState connection={connection} />
      <Problem text={refusal ?? problem} />
    </section>
  );
}
