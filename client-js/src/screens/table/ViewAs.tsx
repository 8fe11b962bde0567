import { ScanEye } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { openTable, TableContext, useTable } from "../../store/table.ts";
import { Button } from "../../ui/Button.tsx";
import { type Closable, Dialog } from "../../ui/Dialog.tsx";
import { Icon } from "../../ui/Icon.tsx";
import { Nothing } from "../../ui/Notices.tsx";
import "./ViewAs.css";

/** A second connection, so that the server decides what is seen, just as it does for that viewer. */
function Borrowed({ gmKey, viewer, children }: { gmKey: string; viewer: string; children: ComponentChildren }) {
  const { connection, store } = useMemo(() => openTable({ key: gmKey, view_as: viewer, presence: true }), []);
  useEffect(() => () => connection.close(), [connection]);
  if (connection.state.value === "rejected") return <Nothing icon={ScanEye}>{connection.rejection}</Nothing>;
  if (!store.value) return null;
  return <TableContext.Provider value={store.value}>{children}</TableContext.Provider>;
}

/** Draws `children` from the table as another viewer has it. `start` is a seat, or "spectator". */
export function ViewAs({ start, onClose, children }: Closable & { start: string; children: ComponentChildren }) {
  const store = useTable();
  const [viewer, setViewer] = useState(start);
  const { seats } = store.view;
  const gmKey = store.connection?.key.value ?? "";
  return (
    <Dialog title={`Viewing as ${seats[viewer]?.name ?? "a spectator"}`} size="full" onClose={onClose}>
      <div class="view-as">
        <div class="view-as-bar">
          <Icon icon={ScanEye} size={18} />
          <label class="row">
            Viewing as
            <select value={viewer} onChange={(event) => setViewer(event.currentTarget.value)}>
              <option value="spectator">a spectator</option>
              {Object.entries(seats)
                .filter(([, { role }]) => role === "player")
                .map(([id, { name }]) => (
                  <option key={id} value={id}>
                    {name}
                  </option>
                ))}
            </select>
          </label>
          <span class="grow truncate">
            Read-only: all that they can see{viewer in seats && ", but for their private rolls and whispers"}.
          </span>
          <Button small onClick={onClose}>
            Back to GM
          </Button>
        </div>
        <div class="view-as-screen">
          <Borrowed key={viewer + gmKey} gmKey={gmKey} viewer={viewer}>
            {children}
          </Borrowed>
        </div>
      </div>
    </Dialog>
  );
}
