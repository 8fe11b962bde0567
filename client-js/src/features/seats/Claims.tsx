import { DoorOpen } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { useTable } from "../../store/table.ts";
import { Button } from "../../ui/Button.tsx";
import { Icon } from "../../ui/Icon.tsx";
import { modals } from "../../ui/modals.ts";
import { toast } from "../../ui/Toasts.tsx";
import type { ClaimView } from "../../wire.ts";
import "./Claims.css";

function Claim({ seat, claim: { name, code } }: { seat: string; claim: ClaimView }) {
  const store = useTable();
  const fighters = Object.values(store.view.gm?.roster ?? {}).filter(({ owner }) => owner === seat);
  const facts = [
    `Their screen shows ${code}`,
    fighters.length > 0 && `plays ${fighters.map((fighter) => fighter.name).join(", ")}`,
    store.presence.value?.seats.includes(seat) && "already here on another device",
  ];
  useEffect(() => {
    if (modals.peek().length) toast(`${name} is waiting to be let in.`);
  }, []);
  const answer = (type: "seat.admit" | "seat.deny") => (event: UIEvent) =>
    // The second half of a double click would answer the next in line.
    event.detail < 2 && store.send({ type, name });
  return (
    <section class="claim panel" aria-label={`${name} asks to come back`}>
      <Icon icon={DoorOpen} size={18} />
      <p class="grow">
        <b>{name}</b> asks to come back
        <small class="muted">{facts.filter(Boolean).join(" · ")}</small>
      </p>
      <div class="row">
        <Button small variant="quiet" onClick={answer("seat.deny")}>
          Turn away
        </Button>
        <Button small variant="primary" onClick={answer("seat.admit")}>
          Let in
        </Button>
      </div>
    </section>
  );
}

/** For a GM: those on the player link who say that a seat is theirs. */
export function Claims() {
  const store = useTable();
  const claims = Object.entries(store.view.gm?.claims ?? {}).filter(([, { until }]) => until > store.now());
  return (
    <div class="claims" aria-live="polite">
      {claims.map(([seat, claim]) => (
        <Claim key={seat + claim.code} seat={seat} claim={claim} />
      ))}
    </div>
  );
}
