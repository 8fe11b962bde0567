import { Clapperboard } from "lucide-preact";
import { useAsk } from "../../store/useAsk.ts";
import { type Closable, Dialog } from "../../ui/Dialog.tsx";
import { dated } from "../../ui/format.ts";
import { Nothing, Problem } from "../../ui/Notices.tsx";
import type { FightSummary } from "../../wire.ts";
import { Replay } from "./Replay.tsx";

export function Screening({ fight, onClose }: Closable & { fight: Pick<FightSummary, "fight" | "at"> }) {
  const { answer, error, loading } = useAsk({ type: "replay", fight: fight.fight });
  return (
    <Dialog title={`Replay: the fight of ${dated(fight.at)}`} size="full" onClose={onClose}>
      <Problem text={error} />
      {loading && <Nothing icon={Clapperboard}>Fetching the fight…</Nothing>}
      {answer && <Replay recording={answer} />}
    </Dialog>
  );
}
