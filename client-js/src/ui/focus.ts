/** As a `ref`: takes the focus when it appears. `autofocus` works only as a page or a dialog opens. */
export function focusOnce(element: HTMLElement | null): void {
  element?.focus();
}

/** For an open dialog, menu or popover: what has asked for the focus from behind it. */
const heirs = new WeakMap<Element, HTMLElement>();

/**
 * For what the table brings up, such as a prompt. It leaves the focus in a field that matches `fields`. A form closes
 * only after its command's result has come, so it also has the focus when what is open now closes.
 */
export function claimFocus(element: HTMLElement, fields: string): void {
  for (const open of document.querySelectorAll("dialog[open], .floating")) {
    if (!open.contains(element)) heirs.set(open, element);
  }
  if (!document.activeElement?.matches(fields)) element.focus({ preventScroll: true });
}

/** Hands the focus on from something that closes: to what has claimed it meanwhile, or else to its opener. */
export function returnFocus(closing: Element, opener: HTMLElement | null): void {
  const heir = heirs.get(closing);
  heir?.focus({ preventScroll: true });
  if (document.activeElement !== heir) opener?.focus();
}
