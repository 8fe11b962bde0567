import { ChevronUp, Lock, MessageSquare } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { gistOf, privacyOf } from "../../features/log/Card.tsx";
import { ChatBox } from "../../features/log/ChatBox.tsx";
import { gathered } from "../../features/log/gathered.ts";
import { Log } from "../../features/log/Log.tsx";
import { Requests, RequestsButton } from "../../features/requests/Requests.tsx";
import { useTable } from "../../store/table.ts";
import { Icon } from "../../ui/Icon.tsx";
import type { CardView } from "../../wire.ts";
import "./SidePanel.css";

const MOST_ANNOUNCED = 5;

/** The turn order already says which round it is, and the blow that ended the last one is the news. */
function latestNews(log: CardView[]): CardView | undefined {
  const cards = gathered(log);
  return cards.findLast(({ kind, icon }) => kind !== "note" || icon !== "turn") ?? cards.at(-1);
}

/** Reads out new cards. The log itself is not live, or unfolding a card and paging back would be read out too. */
function Announcer() {
  const store = useTable();
  const [said, setSaid] = useState<{ key: number; text: string }[]>([]);
  useEffect(() => {
    let count = 0;
    return store.onCard((card, before) => {
      if (before && gistOf(before) === gistOf(card) && before.lines.length === card.lines.length) return;
      const line = { key: count++, text: [gistOf(card), ...card.lines].join(". ") };
      setSaid((earlier) => [...earlier, line].slice(-MOST_ANNOUNCED));
    });
  }, [store]);
  return (
    <div class="visually-hidden" aria-live="polite">
      {said.map(({ key, text }) => (
        <p key={key}>{text}</p>
      ))}
    </div>
  );
}

/** The log and the chat: a column on the right, or on a phone a sheet that shows the latest card until it is opened. */
export function SidePanel() {
  const store = useTable();
  const [open, setOpen] = useState(false);
  const latest = latestNews(store.log);
  const secret = !open && latest && privacyOf(latest);
  const asked = store.view.waiting?.yours ? (store.view.gm?.draft ?? store.view.prompt)?.id : undefined;
  useEffect(() => {
    if (asked) setOpen(false);
  }, [asked]);
  return (
    <aside class={`side-panel ${open ? "open" : ""}`} aria-label="Log and chat">
      <div class={`side-handle ${secret ? "private" : ""}`}>
        <Icon icon={(secret && Lock) || (!open && latest?.icon) || MessageSquare} size={18} />
        <span class="grow">
          {secret && `${secret} · `}
          {latest && !open ? gistOf(latest) : "Log and chat"}
        </span>
        <Icon icon={ChevronUp} size={18} />
        <button type="button" aria-label="Log and chat" aria-expanded={open} onClick={() => setOpen(!open)} />
        {store.plays && !open && <RequestsButton />}
      </div>
      <div class="side-content">
        <Log />
        {store.plays && <Requests />}
        {store.plays && <ChatBox />}
      </div>
      <Announcer />
    </aside>
  );
}
