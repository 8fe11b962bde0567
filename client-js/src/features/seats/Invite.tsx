import { useState } from "preact/hooks";
import { type Closable, Dialog } from "../../ui/Dialog.tsx";
import { Problem } from "../../ui/Notices.tsx";
import { Tabs } from "../../ui/Tabs.tsx";
import { type LinkKind, linkName, TableLinks } from "../links/Links.tsx";
import { useLinks } from "../links/useLinks.ts";
import { Seats } from "./Seats.tsx";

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
  return (
    <Dialog title="Invite to the table" onClose={onClose}>
      <Tabs label="Links and seats" tabs={TABS} value={tab} onChange={setTab}>
        <Problem text={error} />
        {tab === "links" ? (
          <TableLinks keys={Object.fromEntries(links.map(({ kind, key }) => [kind, key]))} onReplace={replaceKind} />
        ) : (
          <Seats links={links} onReplace={replace} onViewAs={onViewAs} />
        )}
      </Tabs>
    </Dialog>
  );
}
