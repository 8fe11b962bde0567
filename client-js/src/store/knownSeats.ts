import { randomId } from "../net/ids.ts";
import type { Welcome } from "../wire.ts";
import { forBrowser } from "./browserStorage.ts";

/** A place at a table that this browser has had. */
export interface KnownSeat {
  table: string;
  tableName: string;
  key: string;
  role: Welcome["role"];
  /** Null for a spectator, and for a seat that an older Fracas remembered and that has not been opened since. */
  seat: string | null;
  name: string;
  /** The keys of the player links that lead here, even once they have been replaced. */
  via: string[];
  /** When it was last open, or 0. */
  at: number;
}

const MOST = 100;
const OLD_PREFIX = "seat:";

/** The latest first. It is read each time, since another tab may have written it. */
export function knownSeats(): KnownSeat[] {
  try {
    const stored: KnownSeat[] = JSON.parse(forBrowser.get("tables") ?? "[]");
    return stored.filter((each) => typeof each.key === "string" && Array.isArray(each.via));
  } catch {
    return [];
  }
}

const save = (seats: KnownSeat[]) => forBrowser.set("tables", JSON.stringify(seats.slice(0, MOST)));

/** It takes the place of what was known of the same seat, under its key or under the `former` one. */
export function rememberSeat(seat: KnownSeat, former = seat.key): void {
  const same = (other: KnownSeat) =>
    [seat.key, former].includes(other.key) ||
    (other.table === seat.table && other.seat === seat.seat && (seat.seat !== null || other.role === "spectator"));
  const known = knownSeats();
  const via = [...new Set([...seat.via, ...known.filter(same).flatMap((other) => other.via)])];
  save([{ ...seat, via }, ...known.filter((other) => !same(other))].sort((a, b) => b.at - a.at));
}

/** A GM's own seat does not count: a GM who opens the player link means to see a player's side. */
export function playersSeatAt(table: string | null): KnownSeat | undefined {
  return knownSeats().find((each) => each.table === table && (each.role === "player" || each.via.length > 0));
}

export function forgetSeat(key: string): void {
  const known = knownSeats();
  for (const playerKey of known.find((each) => each.key === key)?.via ?? []) forBrowser.set(`join:${playerKey}`, null);
  save(known.filter((each) => each.key !== key));
}

/** The same for every visit by this browser to a player link, so that a lost welcome makes no second seat. */
export function joinId(playerKey: string): string {
  const id = forBrowser.get(`join:${playerKey}`) ?? randomId();
  forBrowser.set(`join:${playerKey}`, id);
  return id;
}

/** An older Fracas kept each seat's key under the player link's, and did not note the table. */
export function oldSeats(): { playerKey: string; key: string }[] {
  const names = forBrowser.names().filter((name) => name.startsWith(OLD_PREFIX));
  return names.map((name) => ({ playerKey: name.slice(OLD_PREFIX.length), key: forBrowser.get(name) ?? "" }));
}

export function dropOldSeat(playerKey: string): void {
  forBrowser.set(`${OLD_PREFIX}${playerKey}`, null);
}
