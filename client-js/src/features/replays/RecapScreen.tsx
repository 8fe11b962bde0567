import { Play, X } from "lucide-preact";
import { type TableStore, useTable } from "../../store/table.ts";
import { useOpenDialog } from "../../store/useOpenDialog.tsx";
import { Button, IconButton } from "../../ui/Button.tsx";
import type { Closable } from "../../ui/Dialog.tsx";
import { useShortcuts } from "../../ui/keys.ts";
import type { RecapAnswer } from "../../wire.ts";
import { LossesButton } from "../imports/Losses.tsx";
import { PassTime, timeCanPass } from "../rulings/PassTime.tsx";
import { Recap } from "./Recap.tsx";
import { Screening } from "./Screening.tsx";

/** The worst hurt of the party, and the fittest of the others to tend them. */
function patientAndHelper({ tokens }: TableStore, { winner }: RecapAnswer) {
  const present = Object.entries(tokens).flatMap(([id, token]) => (token.prop ? [] : { id, ...token }));
  const ours = present.find(({ owner }) => owner)?.side ?? winner;
  const party = present.filter(({ side }) => side === ours).toSorted((a, b) => a.health - b.health);
  const patient = party.find(({ health }) => health < 1);
  const helper = party.findLast(({ out, id }) => !out && id !== patient?.id) ?? party.find(({ out }) => !out);
  return patient && helper && ([patient.id, helper.id] as const);
}

/** It lies over the board and blocks nothing else, so the log and an undo stay in reach. */
export function RecapScreen({ recap, onClose }: Closable & { recap: RecapAnswer }) {
  const store = useTable();
  const open = useOpenDialog();
  const tending = store.isGm && patientAndHelper(store, recap);
  const tend = ([patient, helper]: readonly [string, string]) => {
    store.select([helper]);
    onClose();
    // Selecting clears the target, so it is set afterwards.
    requestAnimationFrame(() => {
      store.target.value = patient;
    });
  };
  const rest = () => {
    onClose();
    open((close) => <PassTime onClose={close} />);
  };
  useShortcuts({ escape: onClose });
  return (
    <section class="recap-screen panel" aria-label="Recap">
      <IconButton icon={X} label="Close the recap" class="recap-close" onClick={onClose} />
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keys must be able to scroll it. */}
      <div class="recap-scroll" tabIndex={0}>
        <Recap recap={recap} />
      </div>
      <footer class="row wrap">
        <Button icon={Play} onClick={() => open((close) => <Screening fight={recap} onClose={close} />)}>
          Replay
        </Button>
        <LossesButton fight={recap.fight} />
        <span class="grow" />
        {tending && (
          <Button icon="aid" onClick={() => tend(tending)}>
            Give first aid
          </Button>
        )}
        {timeCanPass(store) && (
          <Button icon="rest" onClick={rest}>
            Rest…
          </Button>
        )}
        <Button variant="primary" onClick={onClose}>
          Back to the board
        </Button>
      </footer>
    </section>
  );
}
