import { Trophy } from "lucide-preact";
import { useTable } from "../../store/table.ts";
import { Button } from "../../ui/Button.tsx";
import { lazy } from "../../ui/lazy.tsx";
import { useRecap } from "./useRecap.ts";

const RecapScreen = lazy(async () => (await import("./RecapScreen.tsx")).RecapScreen);

/** The recap or, once it is closed, a button that brings it back until play goes on. */
export function RecapOffer() {
  const { log } = useTable();
  const { verdict, recap, open, close } = useRecap();
  if (recap) return <RecapScreen recap={recap} onClose={close} />;
  if (!verdict || log.findLast(({ kind }) => kind === "action" || kind === "note")?.id !== verdict) return null;
  return (
    <Button small icon={Trophy} onClick={open}>
      Recap
    </Button>
  );
}
