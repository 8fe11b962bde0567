import { ExternalLink, RefreshCw, Tv } from "lucide-preact";
import { useTable } from "../../store/table.ts";
import { Button, IconButton } from "../../ui/Button.tsx";
import { type Closable, Dialog } from "../../ui/Dialog.tsx";
import { Problem } from "../../ui/Notices.tsx";
import { Switch } from "../../ui/Switch.tsx";
import { linkTo, ownLinkTo } from "../links/address.ts";
import { LinkRow } from "../links/Links.tsx";
import { useLinks } from "../links/useLinks.ts";

const NAME = "the display link";

export function DisplayDialog({ onClose }: Closable) {
  const store = useTable();
  const { display } = store.view;
  const { links, error, make, replace } = useLinks();
  const link = links.find(({ kind }) => kind === "display");
  const openHere = () => window.open(ownLinkTo(link?.key ?? ""), "_blank", "noopener");
  return (
    <Dialog title="A display for the table" onClose={onClose}>
      <div class="stack">
        <p class="muted">
          For a television that everyone can see, while they play on their phones. It shows the map alone, as the party
          sees it. Neither the spectators’ delay nor the holding screen touches it.
        </p>
        <Problem text={error} />
        {links.length > 0 && !link && (
          <div>
            <Button variant="primary" icon={Tv} onClick={() => make("display")}>
              Make its link
            </Button>
          </div>
        )}
        {link && display && (
          <>
            <ul class="ruled-list">
              <LinkRow
                name={NAME}
                address={linkTo(link.key)}
                icon={Tv}
                title="Display"
                hint="Open it on the television."
                primary
              >
                <IconButton icon={ExternalLink} label="Open the display in a new tab" onClick={openHere} />
                <IconButton icon={RefreshCw} label={`Replace ${NAME}`} onClick={() => replace(link, NAME)} />
              </LinkRow>
            </ul>
            <Switch
              label="Show the players’ QR code"
              hint="Whoever can see the display can then take a seat."
              checked={display.invite}
              onChange={(invite) => store.send({ type: "display.set", invite })}
            />
            <p class="muted small">
              It follows the action. To hold it still, use the television button under the board’s zoom buttons.
            </p>
          </>
        )}
      </div>
    </Dialog>
  );
}
