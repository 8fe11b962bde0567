import { forTab } from "../../store/browserStorage.ts";

export const isOverlay = new URLSearchParams(location.search).has("overlay");

export function linkTo(key: string, overlay = false): string {
  return `${location.origin}${location.pathname}${overlay ? "?overlay" : ""}#${key}`;
}

/** Opens a key in this tab, or with null the list of tables, and leaves the address bar alone. */
export function openLink(key: string | null): void {
  forTab.set("key", key);
  dispatchEvent(new Event("hashchange"));
}

/** The tab's key. One in the address bar is taken out of it, as the screen may be on a stream. */
export function takeKey(): string | null {
  const key = location.hash.slice(1).trim();
  if (location.href.includes("#")) history.replaceState(null, "", location.pathname + location.search);
  if (key) forTab.set("key", key);
  return key || forTab.get("key");
}
