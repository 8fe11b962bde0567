import { randomId } from "../net/ids.ts";

/** Storage can be forbidden or full. The page then works until it is reloaded. */
function remembered(area: "localStorage" | "sessionStorage") {
  const fallback = new Map<string, string | null>();
  const named = (name: string) => `fracas:${location.pathname}:${name}`;
  return {
    get(name: string): string | null {
      try {
        return window[area].getItem(named(name)) ?? fallback.get(name) ?? null;
      } catch {
        return fallback.get(name) ?? null;
      }
    },
    set(name: string, value: string | null): void {
      try {
        if (value === null) window[area].removeItem(named(name));
        else window[area].setItem(named(name), value);
      } catch {
        fallback.set(name, value);
      }
    },
  };
}

export const forTab = remembered("sessionStorage");
export const forBrowser = remembered("localStorage");

/** The same for every visit by this browser to a player link, so that a lost welcome makes no second seat. */
export function joinId(playerKey: string): string {
  const id = forBrowser.get(`join:${playerKey}`) ?? randomId();
  forBrowser.set(`join:${playerKey}`, id);
  return id;
}

export function forgetSeat(playerKey: string): void {
  forBrowser.set(`seat:${playerKey}`, null);
  forBrowser.set(`join:${playerKey}`, null);
}
