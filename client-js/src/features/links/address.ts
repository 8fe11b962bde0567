import { forTab } from "../../store/browserStorage.ts";
import { reach } from "./reach.ts";

export const isOverlay = new URLSearchParams(location.search).has("overlay");

const HERE = `${location.origin}${location.pathname}`;
const LOOPBACK = /^(localhost|.*\.localhost|127\.[\d.]+|0\.0\.0\.0|\[::1?\])$/;

/** The best address for someone on another device. Null if there is none. */
export function friendsAddress(): string | null {
  return reach.value?.public ?? (LOOPBACK.test(location.hostname) ? (reach.value?.local ?? null) : HERE);
}

/** Opens a key in this tab, or with null the list of tables, and leaves the address bar alone. */
export function openLink(key: string | null): void {
  forTab.set("key", key);
  dispatchEvent(new Event("hashchange"));
}

/** A link to hand out. */
export function linkTo(key: string, overlay = false): string {
  return `${friendsAddress() ?? HERE}${overlay ? "?overlay" : ""}#${key}`;
}

/** A link for this browser, which has no need to go round by a tunnel. */
export const ownLinkTo = (key: string) => `${HERE}#${key}`;

/** The key of the host page, if the server opened this tab. It is kept for the tab alone. */
export const hostKey = () => forTab.get("host");

/** The tab's key. One in the address bar is taken out of it, as the screen may be on a stream. */
export function takeKey(): string | null {
  const [key, host] = location.hash.slice(1).trim().split("&host=");
  if (host) forTab.set("host", host);
  if (location.href.includes("#")) history.replaceState(null, "", location.pathname + location.search);
  if (key) forTab.set("key", key);
  return key || forTab.get("key");
}
