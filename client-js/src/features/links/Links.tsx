import { Copy, Crown, Eye, Info, Layers, QrCode, RefreshCw, Swords } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Button, IconButton } from "../../ui/Button.tsx";
import { copyText } from "../../ui/clipboard.ts";
import { Icon, type IconSource } from "../../ui/Icon.tsx";
import { lazy } from "../../ui/lazy.tsx";
import { linkTo } from "./address.ts";
import "./Links.css";

const Qr = lazy(async () => (await import("./Qr.tsx")).Qr);

export type LinkKind = "gm" | "player" | "spectator";

const LOOPBACK = /^(localhost|.*\.localhost|127\.[\d.]+|0\.0\.0\.0|\[::1?\])$/;

export function LoopbackAdvice() {
  if (!LOOPBACK.test(location.hostname)) return null;
  return (
    <p class="advice">
      <Icon icon={Info} />
      <span>
        These links work on this computer only. For other devices, start Fracas with <code>--host 0.0.0.0</code> and
        open this page at the computer's network address.
      </span>
    </p>
  );
}

interface RowProps {
  /** What to call the link in a sentence: "the player link". */
  name: string;
  /** Null if the viewer may not know it. */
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
              variant={primary ? "primary" : "plain"}
              aria-label={`Copy ${name}`}
              onClick={() => copyText(address, `Copied ${name}`)}
            >
              <span class="link-verb">Copy</span>
            </Button>
            <IconButton
              icon={QrCode}
              label={`Show ${name}`}
              tip="Show the link and its QR code"
              aria-pressed={shown === address}
              onClick={() => setShown(shown === address ? null : address)}
            />
          </>
        )}
        {children}
      </div>
      {address && shown === address && (
        <div class="link-shown">
          <Qr text={address} label={`QR code of ${name}`} />
          <div class="stack grow">
            <code>{address}</code>
            <p class="muted small">Anyone who sees this can use it, so keep it off your stream.</p>
          </div>
        </div>
      )}
    </li>
  );
}

const ROWS = [
  { kind: "player", icon: Swords, title: "Players", hint: "Each gives a name and gets a seat." },
  { kind: "spectator", icon: Eye, title: "Spectators", hint: "They watch, and can change nothing." },
  { kind: "spectator", icon: Layers, title: "Stream overlay", hint: "A transparent page for OBS.", overlay: true },
  { kind: "gm", icon: Crown, title: "GM", hint: "Opens every secret. Keep it to yourself." },
] as const;

export const linkName = (kind: LinkKind) => `the ${kind === "gm" ? "GM" : kind} link`;

interface Props {
  keys: Record<string, string | undefined>;
  onReplace?: (kind: LinkKind) => void;
}

export function TableLinks({ keys, onReplace }: Props) {
  return (
    <div class="stack">
      <ul class="ruled-list">
        {ROWS.map(({ kind, ...row }) => {
          const key = keys[kind];
          if (!key) return null;
          const overlay = "overlay" in row;
          const name = overlay ? "the overlay link" : linkName(kind);
          return (
            <LinkRow {...row} key={name} name={name} address={linkTo(key, overlay)} primary={kind === "player"}>
              {onReplace && <IconButton icon={RefreshCw} label={`Replace ${name}`} onClick={() => onReplace(kind)} />}
            </LinkRow>
          );
        })}
      </ul>
      <LoopbackAdvice />
    </div>
  );
}
