import { useEffect, useState } from "preact/hooks";
import type { Camera } from "../../board/camera.ts";
import { boxAround, fromWire } from "../../board/geometry.ts";
import { Pings } from "../../board/Pings.tsx";
import { useTable } from "../../store/table.ts";
import type { Pinged } from "../../wire.ts";

const PING_MS = 3300;

/** Each seat's latest ping. The GM's brings the camera to it, as it is meant to be seen. */
export function PingLayer({ camera }: { camera: Camera }) {
  const store = useTable();
  const [pings, setPings] = useState<Pinged[]>([]);
  useEffect(() => {
    const old = store.pinged.peek();
    return store.pinged.subscribe((fresh) => {
      if (!fresh || fresh === old || !store.view.scene?.shown) return;
      const held = store.role === "spectator" && (store.view.display?.camera ?? "action") !== "action";
      if (store.view.seats[fresh.seat]?.role === "gm" && fresh.seat !== store.seat && !held)
        camera.reveal(boxAround([fromWire(fresh.at)], 1));
      setPings((shown) => [...shown.filter(({ seat }) => seat !== fresh.seat), fresh]);
      setTimeout(() => setPings((shown) => shown.filter((other) => other !== fresh)), PING_MS);
    });
  }, [store, camera]);
  return <Pings pings={pings.map((ping) => ({ ...ping, name: store.view.seats[ping.seat]?.name ?? "Someone" }))} />;
}
