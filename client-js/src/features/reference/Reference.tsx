import { Search, Settings2 } from "lucide-preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { useTable } from "../../store/table.ts";
import { useAsk } from "../../store/useAsk.ts";
import { type Closable, Dialog } from "../../ui/Dialog.tsx";
import { Icon } from "../../ui/Icon.tsx";
import { Nothing, Problem } from "../../ui/Notices.tsx";
import type { Ref, ReferenceAnswer } from "../../wire.ts";
import { Chart } from "./Chart.tsx";
import { rowText } from "./columns.ts";
import { HouseRules } from "./HouseRules.tsx";
import { OriginLegend, OriginMark } from "./origins.tsx";
import { STOCK, Stock, shelvesOf } from "./Stock.tsx";
import "./Reference.css";

const HOUSE = Symbol();

export type Start = Ref | "settings";

/** What a search leaves of one section. A chart whose own words match keeps all its rows. */
function found({ articles, charts }: ReferenceAnswer, section: string, words: string[]) {
  const matches = (...texts: string[]) => words.every((word) => texts.join(" ").toLowerCase().includes(word));
  return {
    section,
    articles: articles.filter((article) => article.section === section && matches(article.title, article.text)),
    charts: charts
      .filter((chart) => chart.section === section)
      .map((chart) => ({
        chart,
        rows: chart.rows.filter((row) => matches(chart.title, chart.note, rowText(chart, row))),
      }))
      .filter(({ rows }) => rows.length),
  };
}

function Section({ section, articles, charts, at }: ReturnType<typeof found> & { at?: Ref }) {
  return (
    <section>
      <h3>{section}</h3>
      {articles.map(({ id, title, text, origin }) => (
        <article key={id} aria-label={title} aria-current={at?.chart === id || undefined}>
          <header class="row">
            <h4 class="grow">{title}</h4>
            <OriginMark origin={origin} />
          </header>
          {text.split(/\n\s*\n/).map((paragraph) => (
            <p key={paragraph}>{paragraph}</p>
          ))}
        </article>
      ))}
      {charts.map(({ chart, rows }) => (
        <Chart key={chart.id} chart={chart} rows={rows} marked={at?.chart === chart.id ? at.row : null} />
      ))}
    </section>
  );
}

function Book({ reference, start }: { reference: ReferenceAnswer; start?: Start }) {
  const rules = [...reference.articles, ...reference.charts];
  const sections = [...new Set(rules.map(({ section }) => section))];
  const placeOf = (at?: Ref) => ({ at, section: rules.find(({ id }) => id === at?.chart)?.section ?? sections[0] });
  const [place, setPlace] = useState<{ at?: Ref; section?: string | typeof HOUSE }>(() =>
    start === "settings" ? { section: HOUSE } : placeOf(start),
  );
  const [search, setSearch] = useState("");
  const page = useRef<HTMLDivElement>(null);
  const words = search.toLowerCase().split(/\s+/).filter(Boolean);
  const shown = sections
    .filter((section) => words.length || section === place.section)
    .map((section) => found(reference, section, words))
    .filter(({ articles, charts }) => articles.length || charts.length);
  const forms = useAsk({ type: "rules" }, useTable().table.fingerprint).answer;
  const shelves = words.length || place.section === STOCK ? shelvesOf(forms, words) : [];
  useLayoutEffect(() => {
    const element = page.current as HTMLDivElement;
    const marked = element.querySelector("[aria-current]");
    const chart = element.querySelector(`[data-rule="${CSS.escape(place.at?.chart ?? "")}"]`);
    element.scrollTop = 0;
    if (!search) (marked ?? chart)?.scrollIntoView({ block: marked ? "center" : "start" });
  }, [place, search]);
  const link = (section: string | typeof HOUSE) => ({
    "aria-current": (!words.length && section === place.section) || undefined,
    onClick: () => {
      setSearch("");
      setPlace({ section });
    },
  });
  return (
    <div class="reference">
      <div class="reference-side">
        <label class="reference-search">
          <Icon icon={Search} />
          <input
            type="search"
            aria-label="Search the rules"
            placeholder="Search the rules"
            value={search}
            onInput={(event) => setSearch(event.currentTarget.value)}
          />
        </label>
        <nav aria-label="Sections">
          {[...sections, ...(shelvesOf(forms, []).length ? [STOCK] : [])].map((section) => (
            <button type="button" key={section} {...link(section)}>
              {section}
            </button>
          ))}
          <button type="button" class="row" {...link(HOUSE)}>
            <Icon icon={Settings2} size={15} />
            This table's rules
          </button>
        </nav>
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and may hold nothing else that takes the focus. */}
      <div class="reference-page" ref={page} tabIndex={0}>
        {shown.map((part) => (
          <Section key={part.section} {...part} at={place.at} />
        ))}
        {shelves.length > 0 && <Stock shelves={shelves} />}
        {words.length > 0 && shown.length + shelves.length === 0 && (
          <Nothing icon={Search}>No rule mentions “{search.trim()}”.</Nothing>
        )}
        {!words.length && place.section === HOUSE && (
          <HouseRules rules={forms} charts={reference.charts} onGo={(at) => setPlace(placeOf(at))} />
        )}
      </div>
      <OriginLegend />
    </div>
  );
}

export function Reference({ at, onClose }: Closable & { at?: Start }) {
  const { table } = useTable();
  const { answer, error } = useAsk({ type: "reference" }, table.fingerprint);
  return (
    <Dialog title={table.rules_name} size="large" onClose={onClose}>
      <Problem text={error} />
      {answer ? <Book reference={answer} start={at} /> : <div class="reference" />}
    </Dialog>
  );
}
