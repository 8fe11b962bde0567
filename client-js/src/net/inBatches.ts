import { batch } from "@preact/signals";

/**
 * Takes all that has piled up in one go, so that a slow device draws the table once and does not fall further behind.
 * It waits on a channel because a hidden tab's timers are held back. `flush` takes what is waiting at once.
 */
export function inBatches<Item>(take: (item: Item) => void): { add: (item: Item) => void; flush: () => void } {
  const waiting: Item[] = [];
  const { port1, port2 } = new MessageChannel();
  const flush = () =>
    batch(() => {
      for (const item of waiting.splice(0)) take(item);
    });
  port1.onmessage = flush;
  return { add: (item) => waiting.push(item) === 1 && port2.postMessage(null), flush };
}
