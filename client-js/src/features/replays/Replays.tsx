import { Clapperboard, Play } from "lucide-preact";
import { useState } from "preact/hooks";
import { useTable } from "../../store/table.ts";
import { useAsk } from "../../store/useAsk.ts";
import { type Closable, Dialog } from "../../ui/Dialog.tsx";
import { counted, dated } from "../../ui/format.ts";
import { Icon } from "../../ui/Icon.tsx";
import { Nothing, Problem } from "../../ui/Notices.tsx";
import type { FightSummary } from "../../wire.ts";
import { LossesButton } from "../imports/Losses.tsx";
import { Screening } from "./Screening.tsx";

const ending = ({ over, winner }: FightSummary) => (!over ? "Still going" : winner ? `${winner} won` : "No winner");

export function Replays({ onClose }: Closable) {
  const { answer, error } = useAsk({ type: "fights" });
  const [chosen, setChosen] = useState<FightSummary | null>(null);
  const footer = useTable().isGm && Boolean(answer?.fights.length) && <LossesButton />;
  return (
    <Dialog title="Replay a fight" size="small" onClose={onClose} footer={footer}>
      <Problem text={error} />
      {answer?.fights.length === 0 && <Nothing icon={Clapperboard}>There has been no fight at this table yet.</Nothing>}
      <ul class="fights">
        {answer?.fights.map((fight) => (
          <li key={fight.fight}>
            <button type="button" class="row" onClick={() => setChosen(fight)}>
              <span class="emblem">
                <Icon icon={Play} />
              </span>
              <span class="grow">
                <strong>{ending(fight)}</strong>
                <span class="muted small">
                  {dated(fight.at)}
                  {fight.rounds > 0 && ` · ${counted(fight.rounds, "round")}`}
                </span>
              </span>
            </button>
          </li>
        ))}
      </ul>
      {chosen && <Screening fight={chosen} onClose={() => setChosen(null)} />}
    </Dialog>
  );
}
