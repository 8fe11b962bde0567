import { type Signal, signal } from "@preact/signals";

const MOST_AT_ONCE = 60;
const RETRY_MS = 5000;

/** Undefined until it has come, and null if the server has no such icon. */
type Outline = string | null | undefined;

const known = new Map<string, Signal<Outline>>();
const wanted: string[] = [];

async function fetchOutlines(names: string[]): Promise<void> {
  try {
    const found: Record<string, string> = await (await fetch(`art?names=${names}`)).json();
    for (const name of names) outlineOf(name).value = Object.hasOwn(found, name) ? found[name] : null;
  } catch {
    setTimeout(() => fetchOutlines(names), RETRY_MS);
  }
}

/** All that one drawing of the page asked for go together. */
function fetchWanted(): void {
  while (wanted.length) void fetchOutlines(wanted.splice(0, MOST_AT_ONCE).sort());
}

/** An icon of art.json, as a filled SVG path in a square of 512. It is fetched when it is first asked for. */
export function outlineOf(name: string): Signal<Outline> {
  let outline = known.get(name);
  if (!outline) {
    const possible = /^[a-z0-9-]{1,40}$/.test(name);
    outline = signal<Outline>(possible ? undefined : null);
    known.set(name, outline);
    if (possible && wanted.push(name) === 1) queueMicrotask(fetchWanted);
  }
  return outline;
}
