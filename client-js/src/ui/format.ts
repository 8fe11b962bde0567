/** Never rounds a chance to a certainty. */
export function percent(share: number): string {
  if (share > 0 && share < 0.005) return "<1%";
  if (share < 1 && share >= 0.995) return ">99%";
  return `${Math.round(share * 100)}%`;
}

export function signed(value: number): string {
  return value < 0 ? `−${-value}` : `+${value}`;
}

export function timeOfDay(at: number): string {
  return new Date(at).toLocaleTimeString([], { hour: "2-digit", minute: "2-digit" });
}

/** An id as words: "left-arm" gives "Left arm". */
export function inWords(id: string): string {
  return sentence(id.charAt(0) + id.slice(1).replace(/[-_]/g, " "));
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString()} ${noun}${count === 1 ? "" : "s"}`;
}

/** The time, and the date too unless it is today. */
export function dated(at: number): string {
  const [then, now] = [new Date(at), new Date()];
  if (then.toDateString() === now.toDateString()) return timeOfDay(at);
  const year = then.getFullYear() === now.getFullYear() ? undefined : "numeric";
  return `${then.toLocaleDateString([], { day: "numeric", month: "short", year })}, ${timeOfDay(at)}`;
}

export const sentence = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

export const duration = (seconds: number) =>
  seconds > 60 && seconds % 60 === 0 ? `${seconds / 60} min` : `${seconds} s`;

/** Puts "Orc 2" before "Orc 10". */
export const compareNames = new Intl.Collator([], { numeric: true }).compare;
