import { signal } from "@preact/signals";
import type { AnyDo } from "../wire.ts";
import type { TableStore } from "./table.ts";

const SETTLING_MS = 600;

/** A prompt has just been answered by a key, so a second press must not land on what takes its place. */
export const answering = signal(false);

export async function answerByKey(store: TableStore, answer: AnyDo): Promise<void> {
  answering.value = true;
  await store.send(answer);
  setTimeout(() => {
    answering.value = false;
  }, SETTLING_MS);
}
