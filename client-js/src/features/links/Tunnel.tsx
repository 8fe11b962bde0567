import { Globe } from "lucide-preact";
import type { Connection } from "../../net/connection.ts";
import { Icon } from "../../ui/Icon.tsx";
import { moved, reach, useReach } from "./reach.ts";
import "./Links.css";

const WORDS = { starting: "Opening the tunnel…", up: "Shared", down: "Tunnel down" };

/** Nothing, unless sharing is on. It leaves the address out, as the screen may be on a stream. */
export function TunnelState({ connection }: { connection: Connection | null | undefined }) {
  useReach(connection);
  const tunnel = reach.value?.tunnel ?? "off";
  if (tunnel === "off" || connection?.state.value !== "open") return null;
  const isNew = tunnel === "up" && moved.value;
  return (
    <span class={`tunnel tunnel-${isNew ? "moved" : tunnel}`} role="status">
      <Icon icon={Globe} size={13} />
      {isNew ? "New address" : WORDS[tunnel]}
    </span>
  );
}
