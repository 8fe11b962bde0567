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
    names(): string[] {
      try {
        const ours = Object.keys(window[area]).filter((each) => each.startsWith(named("")));
        return ours.map((each) => each.slice(named("").length));
      } catch {
        return [];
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
