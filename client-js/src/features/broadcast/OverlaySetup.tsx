import { Copy } from "lucide-preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { forBrowser } from "../../store/browserStorage.ts";
import { TableContext, TableStore, useTable } from "../../store/table.ts";
import { useAsk } from "../../store/useAsk.ts";
import { Button } from "../../ui/Button.tsx";
import { copyText } from "../../ui/clipboard.ts";
import { type Closable, Dialog } from "../../ui/Dialog.tsx";
import { inWords } from "../../ui/format.ts";
import { Problem } from "../../ui/Notices.tsx";
import { Segments } from "../../ui/Segments.tsx";
import { Switch } from "../../ui/Switch.tsx";
import { linkTo } from "../links/address.ts";
import { Broadcast } from "./Broadcast.tsx";
import { type Layout, PART_IDS, PARTS, type Part, type Place, placesFor, queryOf, readLayout } from "./layout.ts";
import { SAMPLE_BLOW, SAMPLE_END, SAMPLE_FORECAST, sampleView } from "./sample.ts";
import "./OverlaySetup.css";

const MOMENTS = [
  ["opening", "The opening"],
  ["blow", "A blow"],
  ["end", "The end"],
] as const;
const SHAPES = [
  ["wide", "Wide"],
  ["tall", "Tall"],
] as const;
type Moment = (typeof MOMENTS)[number][0];
const MOMENT_OF: Partial<Record<Part, Moment>> = { tape: "opening", winner: "end" };

function Preview({ layout, moment, chance }: { layout: Layout; moment: Moment; chance: boolean }) {
  const { view } = useTable();
  const sample = useMemo(() => new TableStore(sampleView(view)), []);
  useEffect(() => {
    if (moment !== "opening") sample.apply(moment === "blow" ? SAMPLE_BLOW : SAMPLE_END);
  }, []);
  return (
    <TableContext.Provider value={sample}>
      <Broadcast layout={layout} forecast={chance ? SAMPLE_FORECAST : null} preview />
    </TableContext.Provider>
  );
}

function PartRow({
  part,
  place,
  onChange,
}: {
  part: Part;
  place: Place | "off";
  onChange: (place: Place | "off") => void;
}) {
  const { title, hint, usual } = PARTS[part];
  const last = useRef<Place>(usual);
  if (place !== "off") last.current = place;
  return (
    <li class="overlay-part">
      <Switch
        label={title}
        hint={hint}
        checked={place !== "off"}
        onChange={(on) => onChange(on ? last.current : "off")}
      />
      <select
        aria-label={`Place of: ${title}`}
        disabled={place === "off"}
        value={last.current}
        onChange={(event) => onChange(event.currentTarget.value as Place)}
      >
        {placesFor(part).map((each) => (
          <option key={each} value={each}>
            {inWords(each.replace("middle-centre", "centre").replace("-centre", ""))}
          </option>
        ))}
      </select>
    </li>
  );
}

/** The layout is all in the link, so each scene in OBS can have its own. */
export function OverlaySetup({ onClose }: Closable) {
  const store = useTable();
  const { gm, table } = store.view;
  const [layout, setLayout] = useState(() => readLayout(forBrowser.get("overlay") ?? "").layout);
  const [[moment, take], setMoment] = useState<[Moment, number]>(["blow", 0]);
  const [shape, setShape] = useState<(typeof SHAPES)[number][0]>("wide");
  const { answer, error } = useAsk(gm ? { type: "links" } : null);
  const key = gm ? answer?.links.find(({ kind }) => kind === "spectator")?.key : store.connection?.key.value;
  const change = (changed: Layout) => {
    setLayout(changed);
    forBrowser.set("overlay", queryOf(changed));
  };
  const place = (part: Part) => (to: Place | "off") => {
    change({ ...layout, places: { ...layout.places, [part]: to } });
    const showsIt = MOMENT_OF[part] ?? "blow";
    if (showsIt !== moment) setMoment([showsIt, take + 1]);
  };
  const copy = () =>
    key && copyText(linkTo(key, true).replace("?overlay", `?overlay${queryOf(layout)}`), "Copied the overlay link");
  const footer = (
    <>
      <p class="grow muted small">The layout is in the link. After a change, paste it into OBS again.</p>
      <Button disabled={!queryOf(layout)} onClick={() => change(readLayout("").layout)}>
        Reset
      </Button>
      <Button variant="primary" icon={Copy} disabled={!key} onClick={copy}>
        Copy the link
      </Button>
    </>
  );
  return (
    <Dialog title="Stream overlay" size="large" onClose={onClose} footer={footer}>
      <Problem text={error} />
      <div class="overlay-setup">
        <div class="stack">
          <div class="overlay-screen">
            <div
              class={`overlay-preview ${shape}`}
              role="img"
              aria-label="A preview of the overlay, with a made-up bout"
            >
              <Preview key={take} layout={layout} moment={moment} chance={table.forecast} />
            </div>
          </div>
          <div class="overlay-moments">
            <Segments label="Moment" options={MOMENTS} value={moment} onChange={(to) => setMoment([to, take + 1])} />
            <Segments label="Canvas" options={SHAPES} value={shape} onChange={setShape} />
          </div>
          <Switch
            label="Sounds"
            hint="Leave them off if the stream also carries the board."
            checked={layout.sound}
            onChange={(sound) => change({ ...layout, sound })}
          />
          {gm && (
            <>
              <Switch
                label="Show the chance of victory"
                hint="From the simulator, with only the fighters whom spectators can see. It hints at their sheets, NPCs' too."
                checked={table.forecast}
                onChange={(forecast) => store.send({ type: "table.control", forecast })}
              />
              <Switch
                label="Roll in the open"
                hint="Without it nobody sees an NPC's dice, nor a chance that would give an NPC's sheet away."
                checked={gm.open_rolls}
                onChange={(open_rolls) => store.send({ type: "table.control", open_rolls })}
              />
            </>
          )}
        </div>
        <ul aria-label="Parts">
          {PART_IDS.map((part) => (
            <PartRow key={part} part={part} place={layout.places[part]} onChange={place(part)} />
          ))}
        </ul>
      </div>
    </Dialog>
  );
}
