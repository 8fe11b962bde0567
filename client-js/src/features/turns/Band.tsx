import { ChevronLeft, ChevronRight } from "lucide-preact";
import { useState } from "preact/hooks";
import { stillFights } from "../../store/combat.ts";
import { tokensAsShown } from "../../store/playback.ts";
import { useTable } from "../../store/table.ts";
import { Icon } from "../../ui/Icon.tsx";
import type { PlaceView } from "../../wire.ts";
import { Avatar, HealthBar } from "../tokens/Avatar.tsx";
import { effectsOn } from "../tokens/effects.ts";
import { Effects, Place } from "./Place.tsx";

/** NPCs who share an initiative, as one entry that opens into theirs. It wears the face of the one who is acting. */
export function Band({ places }: { places: PlaceView[] }) {
  const tokens = tokensAsShown(useTable());
  const [open, setOpen] = useState(false);
  const standing = places.filter(stillFights);
  const acting = places.find(({ state }) => state === "acting");
  const lead = acting ?? standing.find(({ state }) => state !== "done") ?? standing[0] ?? places[0];
  const token = tokens[lead?.token ?? ""];
  if (!lead || !token) return null;
  const name = token.name.replace(/\s*\d+$/, "") || token.name;
  const effects = new Map(
    places.flatMap((place) => effectsOn(tokens[place.token] ?? token)).map((each) => [each.id, each]),
  );
  const description = `${name} ×${places.length}, ${standing.length} still fighting${acting ? `. ${token.name} is acting` : ""}`;
  return (
    <>
      <li class={`band ${open ? "open" : ""}`} aria-current={Boolean(acting) && !open}>
        <button
          type="button"
          class={`place ${open ? "" : `place-${lead.state}`}`}
          title={description}
          aria-label={description}
          aria-expanded={open}
          onClick={() => setOpen(!open)}
        >
          {!open && (
            <>
              <Avatar token={acting ? token : { ...token, name }} size={30} />
              <span class="place-text">
                <span class="place-name">
                  <span class="truncate">{name}</span> ×{places.length}
                </span>
                <span class="place-marks">
                  {places.map((place) => (
                    <HealthBar
                      key={place.token}
                      token={{ ...token, health: stillFights(place) ? (tokens[place.token]?.health ?? 0) : 0 }}
                    />
                  ))}
                </span>
              </span>
              <Effects effects={[...effects.values()]} />
            </>
          )}
          <Icon icon={open ? ChevronLeft : ChevronRight} size={14} />
        </button>
      </li>
      {open && places.map((place) => <Place key={place.token} place={place} member />)}
    </>
  );
}
