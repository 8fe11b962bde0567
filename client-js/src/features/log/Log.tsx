import { ArrowDown } from "lucide-preact";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Refusal } from "../../net/connection.ts";
import { showRefusal } from "../../net/connection.ts";
import { useTable } from "../../store/table.ts";
import { Button } from "../../ui/Button.tsx";
import { Card } from "./Card.tsx";
import { gathered } from "./gathered.ts";
import "./Log.css";

const PAGE = 50;
const NEAR_PX = 60;

/** Scrolls, and fills a flex column. It keeps to the newest card unless the reader has scrolled back. */
export function Log() {
  const store = useTable();
  const { log } = store;
  const scroller = useRef<HTMLDivElement>(null);
  const reading = useRef({
    pinned: true,
    fetching: false,
    full: false,
    fromEnd: null as number | null,
    top: 0,
  }).current;
  const [away, setAway] = useState(false);
  const [firstEver, setFirstEver] = useState<string | null>(null);
  const cards = useMemo(() => gathered(log), [log]);
  const first = log[0]?.id;
  // Undo can shorten a full page, and there are still older cards before it.
  reading.full ||= log.length >= PAGE;
  const more = store.connection !== null && reading.full && first !== firstEver;

  const toEnd = () => scroller.current?.scrollTo({ top: scroller.current.scrollHeight });
  const atEnd = () => {
    const { scrollTop, scrollHeight, clientHeight } = scroller.current as HTMLDivElement;
    return scrollHeight - scrollTop - clientHeight < NEAR_PX;
  };
  const fetchOlder = async () => {
    if (reading.fetching || !more) return;
    reading.fetching = true;
    try {
      const page = await store.ask({ type: "log", before: first });
      if (!page.more) setFirstEver(page.cards[0]?.id ?? first ?? null);
      if (scroller.current) reading.fromEnd = scroller.current.scrollHeight - scroller.current.scrollTop;
      store.prependCards(page.cards);
    } catch (refusal) {
      showRefusal(refusal as Refusal);
    }
    reading.fetching = false;
  };
  const onScroll = () => {
    const { scrollTop } = scroller.current as HTMLDivElement;
    // The log growing under a pinned reader is not the reader scrolling back.
    reading.pinned = atEnd() || (reading.pinned && scrollTop >= reading.top);
    reading.top = scrollTop;
    setAway(!reading.pinned);
    if (scrollTop < NEAR_PX && !reading.pinned) fetchOlder();
  };
  useLayoutEffect(() => {
    if (reading.fromEnd !== null) scroller.current?.scrollTo({ top: scroller.current.scrollHeight - reading.fromEnd });
    else if (reading.pinned) toEnd();
    reading.fromEnd = null;
    // A rewind can bring the end up to a reader who has scrolled back, with no scroll to tell of it.
    if (!reading.pinned && atEnd()) onScroll();
  }, [log]);
  useEffect(() => {
    const observer = new ResizeObserver(() => reading.pinned && toEnd());
    observer.observe(scroller.current as HTMLDivElement);
    return () => observer.disconnect();
  }, []);
  // A card unfolded at the end of the log would otherwise open out of sight.
  const reveal = ({ target }: Event) => {
    const card = (target as Element).closest(".card-text")?.closest(".card-row, .card");
    if (card) requestAnimationFrame(() => card.scrollIntoView({ block: "nearest" }));
  };
  return (
    <div class="log">
      <section
        ref={scroller}
        class="log-cards"
        aria-label="Log"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must take the keyboard.
        tabIndex={0}
        onScroll={onScroll}
        onClickCapture={reveal}
      >
        {more && (
          <Button small variant="quiet" onClick={fetchOlder}>
            Earlier cards
          </Button>
        )}
        {log.length === 0 && <p class="log-empty">Every blow, roll and word at this table will be told here.</p>}
        {cards.map((card) => (
          <Card key={card.id} card={card} />
        ))}
      </section>
      {away && (
        <Button small icon={ArrowDown} class="log-latest" onClick={toEnd}>
          Latest
        </Button>
      )}
    </div>
  );
}
