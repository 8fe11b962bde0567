import type { Greeting } from "../../net/connection.ts";
import { randomId } from "../../net/ids.ts";
import { forTab } from "../../store/browserStorage.ts";

/** The tab keeps its claim, since a phone may reload the page while its owner is in another app, calling the GM. */
export function makeClaim(playerKey: string, name: string): Greeting {
  const greeting = { key: playerKey, name, join: randomId(), reclaim: true };
  forTab.set("claim", JSON.stringify(greeting));
  return greeting;
}

export function openClaim(playerKey: string): Greeting | null {
  const greeting: Greeting | null = JSON.parse(forTab.get("claim") ?? "null");
  return greeting?.key === playerKey ? greeting : null;
}

export function dropClaim(): void {
  forTab.set("claim", null);
}
