import { Tv } from "lucide-preact";
import { useState } from "preact/hooks";
import { Button } from "../../ui/Button.tsx";
import { type Closable, Dialog } from "../../ui/Dialog.tsx";
import { Problem } from "../../ui/Notices.tsx";
import { Tabs } from "../../ui/Tabs.tsx";
import { type LinkKind, LinkRow, linkName, OVERLAY_ROW, TableLinks } from "../links/Links.tsx";
import { useLinks } from "../links/useLinks.ts";
import { Seats } from "./Seats.tsx";

const DISPLAY_ROW = {
  name: "the display link",
  icon: Tv,
  title: "Display",
  hint: "The map on a television, for a table in one room.",
};

const TABS = [
  ["links", "Links"],
  ["seats", "Seats"],
] as const;

interface Props extends Closable {
  start: "links" | "seats";
  onViewAs: (seat: string) => void;
  /** Each opens the dialog that sets that screen up, in place of this one. */
  onDisplay: () => void;
  onOverlay: () => void;
}

export function Invite({ start, onViewAs, onDisplay, onOverlay, onClose }: Props) {
  const [tab, setTab] = useState(start);
  const { links, error, replace } = useLinks();
  const replaceKind = (kind: LinkKind) => {
    const link = links.find((other) => other.kind === kind);
    if (link) replace(link, linkName(kind));
  };
  const setUp = (what: string, open: () => void) => {
    const goOn = () => {
      onClose();
      open();
    };
    return (
      <Button aria-label={`Set up ${what}`} onClick={goOn}>
        Set up…
      </Button>
    );
  };
  return (
    <Dialog title="Invite to the table" onClose={onClose}>
      <Tabs label="Links and seats" tabs={TABS} value={tab} onChange={setTab}>
        <Problem text={error} />
        {tab === "links" ? (
          <TableLinks keys={Object.fromEntries(links.map(({ kind, key }) => [kind, key]))} onReplace={replaceKind}>
            <LinkRow {...DISPLAY_ROW} address={null}>
              {setUp("a display", onDisplay)}
            </LinkRow>
            <LinkRow {...OVERLAY_ROW} address={null}>
              {setUp("the overlay", onOverlay)}
            </LinkRow>
          </TableLinks>
        ) : (
          <Seats links={links} onReplace={replace} onViewAs={onViewAs} />
        )}
      </Tabs>
    </Dialog>
  );
}
