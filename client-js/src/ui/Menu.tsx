import { Check } from "lucide-preact";
import { type ComponentChildren, createContext } from "preact";
import { useContext, useEffect, useId, useState } from "preact/hooks";
import { Floating, type Side } from "./Floating.tsx";
import { returnFocus } from "./focus.ts";
import { Icon, type IconSource } from "./Icon.tsx";

interface TriggerProps {
  onClick: (event: Event) => void;
  "aria-expanded": boolean;
  "aria-haspopup": "menu" | "dialog";
}

interface PopoverProps {
  label: string;
  /** Spread the props on a button: `(props) => <IconButton {...props} icon={Ellipsis} label="More" />`. */
  trigger: (props: TriggerProps) => ComponentChildren;
  side?: Side;
  clear?: string;
  class?: string;
  children: ComponentChildren | ((close: () => void) => ComponentChildren);
}

const Close = createContext(() => {});
const FOCUSABLE = ":is(button, input, select, textarea, a[href]):not(:disabled)";

function stepFocus(event: KeyboardEvent, keys: Record<string, number>): void {
  const step = keys[event.key];
  if (!step) return;
  const items = [...(event.currentTarget as Element).querySelectorAll<HTMLElement>(FOCUSABLE)];
  items.at((items.indexOf(document.activeElement as HTMLElement) + step) % items.length)?.focus();
  event.preventDefault();
}

function Popup({
  label,
  trigger,
  side = "bottom",
  clear,
  class: className = "",
  children,
  menu,
}: PopoverProps & { menu: boolean }) {
  const [anchor, setAnchor] = useState<HTMLElement | null>(null);
  const id = useId();
  const role = menu ? "menu" : "dialog";
  const close = () => {
    // A form's answer may come after the user has gone on to something else.
    const box = document.getElementById(id);
    if (box) returnFocus(box, anchor);
    setAnchor(null);
  };
  useEffect(() => {
    if (!anchor) return;
    document.getElementById(id)?.querySelector<HTMLElement>(FOCUSABLE)?.focus({ preventScroll: true });
    const onPress = ({ target }: Event) => {
      const within = (target as Element).closest(".floating");
      if (!anchor.contains(target as Node) && (!within || within.contains(anchor))) setAnchor(null);
    };
    const onKey = (event: KeyboardEvent) => {
      if (event.key !== "Escape") return;
      event.preventDefault();
      event.stopPropagation();
      close();
    };
    addEventListener("pointerdown", onPress, true);
    addEventListener("keydown", onKey, true);
    return () => {
      removeEventListener("pointerdown", onPress, true);
      removeEventListener("keydown", onKey, true);
    };
  }, [anchor]);
  const tab = (event: KeyboardEvent) => ({ Tab: event.shiftKey ? -1 : 1 });
  return (
    <>
      {trigger({
        onClick: (event) => setAnchor(anchor ? null : (event.currentTarget as HTMLElement)),
        "aria-expanded": anchor !== null,
        "aria-haspopup": role,
      })}
      {anchor && (
        <Floating
          anchor={anchor}
          side={side}
          clear={clear}
          id={id}
          class={`${menu ? "menu" : "popover"} ${className}`}
          role={role}
          aria-label={label}
          onKeyDown={(event) => stepFocus(event, { ...tab(event), ...(menu && { ArrowDown: 1, ArrowUp: -1 }) })}
        >
          <Close.Provider value={close}>{typeof children === "function" ? children(close) : children}</Close.Provider>
        </Floating>
      )}
    </>
  );
}

/** A small panel that opens from a button, for a form or an explanation. */
export const Popover = (props: PopoverProps) => <Popup {...props} menu={false} />;

/** Its children are `MenuItem`s, `<hr />` and `<p class="eyebrow">` headings. */
export const Menu = (props: PopoverProps) => <Popup {...props} menu />;

interface ItemProps {
  icon?: IconSource;
  onSelect: () => void;
  checked?: boolean;
  disabled?: boolean;
  danger?: boolean;
  hint?: ComponentChildren;
  children: ComponentChildren;
}

export function MenuItem({ icon, onSelect, checked, disabled, danger, hint, children }: ItemProps) {
  const close = useContext(Close);
  const role =
    checked === undefined
      ? ({ role: "menuitem" } as const)
      : ({ role: "menuitemcheckbox", "aria-checked": checked } as const);
  const choose = () => {
    close();
    onSelect();
  };
  return (
    <button type="button" class={`menu-item ${danger ? "danger" : ""}`} disabled={disabled} onClick={choose} {...role}>
      {icon && <Icon icon={icon} />}
      <span class="grow">{children}</span>
      {hint && <span class="muted small">{hint}</span>}
      {checked && <Icon icon={Check} />}
    </button>
  );
}
