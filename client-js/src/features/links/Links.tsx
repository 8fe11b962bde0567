import { Copy, Crown, Eye, Info, Layers, Link, QrCode, RefreshCw, Swords } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Button, IconButton } from "../../ui/Button.tsx";
import { copyText } from "../../ui/clipboard.ts";
import { Icon, type IconSource } from "../../ui/Icon.tsx";
import { lazy } from "../../ui/lazy.tsx";
import { Problem } from "../../ui/Notices.tsx";
import { friendsAddress, linkTo } from "./address.ts";
import { moved, reach } from "./reach.ts";
import "./Links.css";

const Qr = lazy(async () => (await import("./Qr.tsx")).Qr);

export type LinkKind = "gm" | "player" | "spectator";

function whoCanOpen() {
  const address = friendsAddress();
  const { tunnel, local } = reach.value ?? {};
  if (tunnel === "up") return "These links work anywhere until the tunnel closes. The next one has a new address.";
  if (!address && tunnel && tunnel !== "off") return "Until the tunnel is up, these links work on this computer only.";
  if (address) return address === local && "These links work on your own network only.";
  return (
    <>
      These links work on this computer only, so do not send them. To let friends in, open the host link that Fracas
      printed as it started, and switch on <b>Share on the internet</b>. For your own network, start Fracas with{" "}
      <code>--host 0.0.0.0</code>.
    </>
  );
}

/** Says who can open the links beside it. */
export function LoopbackAdvice() {
  const advice = whoCanOpen();
  const problem = reach.value?.problem;
  useEffect(() => {
    moved.value = false;
  }, []);
  return (
    <>
      <Problem text={problem ? `The tunnel is down, and Fracas keeps trying. ${problem}` : null} />
      {advice && (
        <p class="advice">
          <Icon icon={Info} />
          <span>{advice}</span>
        </p>
      )}
    </>
  );
}

interface RowProps {
  /** What to call the link in a sentence: "the player link". */
  name: string;
  /** Null if the viewer may not know it, or gets it elsewhere. */
  address: string | null;
  icon: IconSource;
  title: ComponentChildren;
  hint: ComponentChildren;
  primary?: boolean;
  /** One more button. */
  children?: ComponentChildren;
}

/** The address is not on the page until its button is pressed, as the screen may be on a stream. */
export function LinkRow({ name, address, icon, title, hint, primary, children }: RowProps) {
  const [shown, setShown] = useState<string | null>(null);
  const travels = friendsAddress() !== null;
  return (
    <li class="link-row">
      <div class="row">
        <span class="emblem">
          <Icon icon={icon} size={18} />
        </span>
        <div class="grow">
          <h3>{title}</h3>
          <p class="muted small">{hint}</p>
        </div>
        {address && (
          <>
            <Button
              icon={Copy}
              variant={primary && travels ? "primary" : "plain"}
              aria-label={`Copy ${name}`}
              onClick={() => copyText(address, `Copied ${name}${travels ? "" : ", which works on this computer only"}`)}
            >
              <span class="link-verb">Copy</span>
            </Button>
            <IconButton
              icon={travels ? QrCode : Link}
              label={`Show ${name}`}
              tip={travels ? "Show the link and its QR code" : "Show the link"}
              aria-pressed={shown === address}
              onClick={() => setShown(shown === address ? null : address)}
            />
          </>
        )}
        {children}
      </div>
      {address && shown === address && (
        <div class="link-shown">
          {travels && <Qr text={address} label={`QR code of ${name}`} />}
          <div class="stack grow">
            <code>{address}</code>
            <p class="muted small">
              {travels
                ? "Anyone who sees this can use it, so keep it off your stream."
                : "It works on this computer only."}
            </p>
          </div>
        </div>
      )}
    </li>
  );
}

const ROWS = {
  player: { icon: Swords, title: "Players", hint: "Each gives a name and gets a seat.", primary: true },
  spectator: { icon: Eye, title: "Spectators", hint: "They watch, and can change nothing." },
  gm: { icon: Crown, title: "GM", hint: "Opens every secret. Keep it to yourself." },
};

export const OVERLAY_ROW = {
  name: "the overlay link",
  icon: Layers,
  title: "Stream overlay",
  hint: "A transparent page for OBS.",
};

export const linkName = (kind: LinkKind) => `the ${kind === "gm" ? "GM" : kind} link`;

interface Props {
  keys: Record<string, string | undefined>;
  onReplace?: (kind: LinkKind) => void;
  /** Rows for screens that only show the table. Without them, the overlay's plain link is listed. */
  children?: ComponentChildren;
}

export function TableLinks({ keys, onReplace, children }: Props) {
  const row = (kind: LinkKind) => {
    const [key, name] = [keys[kind], linkName(kind)];
    return (
      key && (
        <LinkRow {...ROWS[kind]} name={name} address={linkTo(key)}>
          {onReplace && <IconButton icon={RefreshCw} label={`Replace ${name}`} onClick={() => onReplace(kind)} />}
        </LinkRow>
      )
    );
  };
  return (
    <div class="stack">
      <LoopbackAdvice />
      <ul class="ruled-list">
        {row("player")}
        {row("spectator")}
        {keys.spectator && (children ?? <LinkRow {...OVERLAY_ROW} address={linkTo(keys.spectator, true)} />)}
        {row("gm")}
      </ul>
    </div>
  );
}
