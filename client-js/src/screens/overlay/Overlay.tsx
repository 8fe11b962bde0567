import { useEffect, useMemo } from "preact/hooks";
import { Broadcast } from "../../features/broadcast/Broadcast.tsx";
import { readLayout } from "../../features/broadcast/layout.ts";
import { useForecast } from "../../features/broadcast/useForecast.ts";
import { allowSound } from "../../store/sound.ts";
import { useTable } from "../../store/table.ts";
import { Splash } from "../../ui/Splash.tsx";

function OnAir() {
  const { layout, problems } = useMemo(() => readLayout(location.search), []);
  const forecast = useForecast(layout.places.chance !== "off");
  useEffect(() => {
    if (layout.sound) allowSound();
  }, []);
  return (
    <main class="overlay" aria-label="Overlay">
      <Broadcast layout={layout} forecast={forecast} problems={problems} />
    </main>
  );
}

export function Overlay() {
  const store = useTable();
  if (store.role !== "spectator") {
    return (
      <Splash title="This is not the overlay link">
        <p>It would put secrets on air. Copy the overlay link from Invite.</p>
      </Splash>
    );
  }
  return store.table.holding ? null : <OnAir />;
}
