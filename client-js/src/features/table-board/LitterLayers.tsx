import { Grounds, Items } from "../../board/Litter.tsx";
import { playbackOf } from "../../store/playback.ts";
import { type TableStore, useTable } from "../../store/table.ts";
import type { Grid } from "../../wire.ts";

/** Fire must not spread, nor a sword lie on the floor, before the blow that did it has landed. */
const onStage = (store: TableStore) => playbackOf(store).unlanded.value[0]?.was ?? store.view;

export function GroundLayer({ grid }: { grid: Grid }) {
  const store = useTable();
  return <Grounds grid={grid} grounds={onStage(store).grounds} tokens={store.tokens} />;
}

export function ItemLayer({ grid }: { grid: Grid }) {
  return <Items grid={grid} items={onStage(useTable()).items} />;
}
