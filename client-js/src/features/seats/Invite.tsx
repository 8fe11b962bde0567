import { Tv } from "lucide-preact";
import type { ComponentType } from "preact";
import { useState } from "preact/hooks";
import { useOpenDialog } from "../../store/useOpenDialog.tsx";
import { Button } from "../../ui/Button.tsx";
import { type Closable, Dialog } from "../../ui/Dialog.tsx";
import { lazy } from "../../ui/lazy.tsx";
import { Problem } from "../../ui/Notices.tsx";
import { Tabs } from "../../ui/Tabs.tsx";
import { DisplayDialog } from "../display/DisplayMenu.tsx";
import { type LinkKind, LinkRow, linkName, OVERLAY_ROW, TableLinks } from "../links/Links.tsx";
import { useLinks } from "../links/useLinks.ts";
import { Seats } from "./Seats.tsx";

const OverlaySetup = lazy(async () => (await import("../broadcast/OverlaySetup.tsx")).OverlaySetup);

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
}

export function Invite({ start, onViewAs, onClose }: Props) {
  const [tab, setTab] = useState(start);
  const { links, error, replace } = useLinks();
  const replaceKind = (kind: LinkKind) => {
    const link = links.find((other) => other.kind === kind);
    if (link) replace(link, linkName(kind));
  };
  const open = useOpenDialog();
  const setUp = (what: string, Setup: ComponentType<Closable>) => {
    const goOn = () => {
      onClose();
      open((close) => <Setup onClose={close} />);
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
              {setUp("a display", DisplayDialog)}
            </LinkRow>
            <LinkRow {...OVERLAY_ROW} address={null}>
              {setUp("the overlay", OverlaySetup)}
            </LinkRow>
          </TableLinks>
        ) : (
          <Seats links={links} onReplace={replace} onViewAs={onViewAs} />
        )}
      </Tabs>
    </Dialog>
  );
}
