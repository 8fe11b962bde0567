import type { TableStore } from "../../store/table.ts";

/** The roster's fighters who go with the players from scene to scene. */
export const partyOf = ({ view }: TableStore) =>
  Object.entries(view.gm?.roster ?? {}).filter(([, { travels }]) => travels);

/** Those of them who are not on the scene that the GM is looking at. */
export const absentParty = (store: TableStore) => partyOf(store).flatMap(([id, { token }]) => (token ? [] : id));
