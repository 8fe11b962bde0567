import { useState } from "preact/hooks";
import { useTable } from "../../store/table.ts";
import { useAsk } from "../../store/useAsk.ts";
import { confirmDialog } from "../../ui/Dialog.tsx";
import { toast } from "../../ui/Toasts.tsx";
import type { LinkView } from "../../wire.ts";

const WHO_IS_DROPPED: Record<LinkView["kind"], string> = {
  player: "Nobody new can join by the old link. Players who have a seat keep it.",
  spectator: "Every spectator is dropped at once, and so is the stream overlay, until they have the new link.",
  display: "The display is dropped at once, until it has the new link.",
  gm: "Every other browser on the old link is dropped at once.",
  seat: "Everyone else on the old link is dropped at once. The seat keeps its tokens.",
};

/** The links that the viewer may know, and a way to replace one after a warning. */
export function useLinks() {
  const store = useTable();
  const [replaced, setReplaced] = useState(0);
  const { answer, error } = useAsk({ type: "links" }, [replaced, store.view.seats]);
  const replace = async ({ link, kind }: LinkView, name: string) => {
    const body = WHO_IS_DROPPED[kind];
    if (!(await confirmDialog({ title: `Replace ${name}?`, body, action: "Replace link", danger: true }))) return;
    if (!(await store.send({ type: "link.replace", link }))) return;
    setReplaced((count) => count + 1);
    toast(`Replaced ${name}`);
  };
  const make = async (link: string) => (await store.send({ type: "link.replace", link })) && setReplaced(replaced + 1);
  return { links: answer?.links ?? [], error, make, replace };
}
