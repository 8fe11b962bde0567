import { signal } from "@preact/signals";
import { X } from "lucide-preact";
import { type ComponentChildren, Fragment } from "preact";
import { useEffect, useId, useLayoutEffect, useRef } from "preact/hooks";
import { Button } from "./Button.tsx";
import { returnFocus } from "./focus.ts";
import { modals } from "./modals.ts";
import "./Dialog.css";

export interface Closable {
  onClose: () => void;
}

interface Props extends Closable {
  title: string;
  /** `full` fills the window, and its body has no padding. */
  size?: "small" | "medium" | "large" | "full";
  footer?: ComponentChildren;
  /** Makes it a form, for Enter and a `type="submit"` button in the footer. */
  onSubmit?: () => void;
  /** Something typed would be lost, so Escape and the cross ask first. */
  unsaved?: boolean;
  children: ComponentChildren;
}

/** A modal dialog, open for as long as it is rendered. Focus starts on the element with `autofocus`. */
export function Dialog({ title, onClose, size = "medium", footer, onSubmit, unsaved, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  useLayoutEffect(() => {
    const element = dialog.current as HTMLDialogElement;
    const opener = document.activeElement as HTMLElement | null;
    element.showModal();
    modals.value = [...modals.peek(), element];
    return () => {
      modals.value = modals.peek().filter((other) => other !== element);
      // If Escape has shut it already, the user may have gone on to a field.
      const movedOn = !element.open && document.activeElement?.matches("input, select, textarea");
      element.close();
      if (!movedOn) returnFocus(element, opener);
    };
  }, []);
  const Frame = onSubmit ? "form" : "div";
  const submit = (event: Event) => {
    event.preventDefault();
    event.stopPropagation();
    onSubmit?.();
  };
  const leave = () => (unsaved ? confirmDiscard().then((yes) => yes && onClose()) : onClose());
  const cancelled = (event: Event) => {
    if (!unsaved || event.target !== dialog.current || !event.cancelable) return;
    event.preventDefault();
    leave();
  };
  const closed = () => {
    // A browser lets a second Escape in a row through, whatever the page says.
    if (unsaved) dialog.current?.showModal();
    if (dialog.current) leave();
  };
  return (
    <dialog ref={dialog} class={`dialog dialog-${size}`} aria-labelledby={id} onCancel={cancelled} onClose={closed}>
      <Frame class="dialog-frame" onSubmit={submit}>
        <header>
          <h2 id={id} class="grow truncate">
            {title}
          </h2>
          <Button variant="quiet" class="square" icon={X} aria-label="Close" onClick={leave} />
        </header>
        {/* With no form there may be nothing in it to focus, and the keys must still scroll it. */}
        <div class="dialog-body" tabIndex={onSubmit ? undefined : 0}>
          {children}
        </div>
        {footer && <footer>{footer}</footer>}
      </Frame>
    </dialog>
  );
}

type Draw = (close: () => void) => ComponentChildren;
const opened = signal<{ key: number; draw: Draw }[]>([]);
let count = 0;

/** Opens a dialog from anywhere, such as a menu that is about to close. It is drawn under the page's own store. */
export function openDialog(draw: Draw): void {
  opened.value = [...opened.value, { key: count++, draw }];
}

export function Dialogs() {
  useEffect(
    () => () => {
      opened.value = [];
    },
    [],
  );
  const close = (key: number) => {
    opened.value = opened.value.filter((other) => other.key !== key);
  };
  return (
    <>
      {opened.value.map(({ key, draw }) => (
        <Fragment key={key}>{draw(() => close(key))}</Fragment>
      ))}
    </>
  );
}

interface Question {
  title: string;
  body: ComponentChildren;
  /** The words on the button that says yes. */
  action: string;
  danger?: boolean;
}

export function confirmDialog({ title, body, action, danger }: Question): Promise<boolean> {
  return new Promise((resolve) =>
    openDialog((close) => {
      const answer = (yes: boolean) => () => {
        close();
        resolve(yes);
      };
      const footer = (
        <>
          <Button onClick={answer(false)}>Cancel</Button>
          <Button type="submit" variant={danger ? "danger" : "primary"} autofocus>
            {action}
          </Button>
        </>
      );
      return (
        <Dialog title={title} size="small" onClose={answer(false)} onSubmit={answer(true)} footer={footer}>
          <div class="muted">{body}</div>
        </Dialog>
      );
    }),
  );
}

export const confirmDiscard = (body = "It has not been saved.") =>
  confirmDialog({ title: "Discard what you typed?", body, action: "Discard", danger: true });
