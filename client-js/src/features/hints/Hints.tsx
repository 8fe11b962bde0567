import { X } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { type TableStore, useTable } from "../../store/table.ts";
import { Button, IconButton } from "../../ui/Button.tsx";
import { Floating, type Side } from "../../ui/Floating.tsx";
import type { GmView } from "../../wire.ts";
import "./Hints.css";

type Name = GmView["hints"][number];

interface Hint {
  title: string;
  words: (store: TableStore) => string;
  /** What it points at: the first of these that is on the screen. */
  places: [selector: string, side: Side][];
  done: (store: TableStore) => boolean;
}

const HINTS: Record<Name, Hint> = {
  blow: {
    title: "Strike the first blow",
    words: (store) =>
      `You play everyone, and it is ${store.nameOf(store.combat?.current)}’s turn. Pick a foe, and then an action.`,
    places: [['.action-bar .action-button[aria-disabled="false"]', "top"]],
    done: ({ log, combat }) => !combat || log.some(({ kind }) => kind === "action"),
  },
  ruling: {
    title: "You have the last word",
    words: () =>
      "A card in the log unfolds into every roll behind it. Press the pencil beside one to change the die, " +
      "and the blow is worked out again.",
    places: [
      [".side-panel .card-action", "top"],
      [".side-handle", "top"],
    ],
    done: ({ log }) => log.some(({ kind, rulings }) => kind === "action" && rulings.length > 0),
  },
  invite: {
    title: "Bring in your players",
    words: () => "Send your players a link, with no accounts to make. As each arrives, one click gives them a fighter.",
    places: [[".gm-invite", "bottom"]],
    done: ({ view }) => Object.values(view.seats).some(({ role }) => role === "player"),
  },
};
const ORDER = Object.keys(HINTS);

type Place = { anchor: Element; side: Side };

function placeOf({ places }: Hint): Place | null {
  const found = places.flatMap(([selector, side]) =>
    [...document.querySelectorAll(selector)].map((anchor) => ({ anchor, side })),
  );
  const inSight = ({ anchor }: Place) => {
    const { x, y, width, height } = anchor.getBoundingClientRect();
    return anchor.contains(document.elementFromPoint(x + width / 2, y + Math.min(height / 2, 20)));
  };
  return found.find(inSight) ?? null;
}

/** Buttons come and go with answers from the server, and dialogs cover them, so it looks again now and then. */
function usePlace(hint: Hint): [Place | null, string] {
  const [[place, where], setPlace] = useState<[Place | null, string]>([null, ""]);
  useEffect(() => {
    const look = () => {
      const found = placeOf(hint);
      const now = JSON.stringify(found?.anchor.getBoundingClientRect());
      setPlace((was) => (was[0]?.anchor === found?.anchor && was[1] === now ? was : [found, now]));
    };
    const timer = setInterval(look, 300);
    return () => clearInterval(timer);
  }, [hint]);
  return [place, where];
}

function Bubble({ name, onNext, onStop }: { name: Name; onNext: () => void; onStop: () => void }) {
  const store = useTable();
  const hint = HINTS[name];
  const [place, where] = usePlace(hint);
  const anchor = place?.anchor;
  useEffect(() => {
    anchor?.setAttribute("data-hinted", "");
    // The dialog that it opens says the rest.
    if (name === "invite") anchor?.addEventListener("click", onNext);
    return () => {
      anchor?.removeAttribute("data-hinted");
      anchor?.removeEventListener("click", onNext);
    };
  }, [anchor]);
  if (!place) return null;
  return (
    <Floating key={where} {...place} class="first-hint" role="complementary" aria-label="Hint">
      <header class="row">
        <h2 class="grow">{hint.title}</h2>
        <IconButton small icon={X} label="No more hints" onClick={onStop} />
      </header>
      <p class="small" aria-live="polite">
        {hint.words(store)}
      </p>
      <footer class="row">
        <span class="grow small muted">{`${ORDER.indexOf(name) + 1} of ${ORDER.length}`}</span>
        <Button small onClick={onNext}>
          {name === ORDER.at(-1) ? "Done" : "Next"}
        </Button>
      </footer>
    </Floating>
  );
}

/** Leads the GM of a showcase through its first minute, a hint at a time. One goes for good once it has been followed. */
export function Hints() {
  const store = useTable();
  const { gm, prompt, scene } = store.view;
  const [name, ...rest] = gm?.hints ?? [];
  const leave = (hints: Name[]) => store.send({ type: "table.control", hints });
  const done = name && scene?.shown && HINTS[name].done(store);
  useEffect(() => {
    if (done) leave(rest);
  }, [name, done]);
  if (!name || done || prompt || gm?.draft || store.cellPick.value) return null;
  // There is nothing to rule on until a blow has been struck.
  const next = () => leave(rest.filter((each) => each !== "ruling" || store.log.some(({ kind }) => kind === "action")));
  return <Bubble key={name} name={name} onNext={next} onStop={() => leave([])} />;
}
