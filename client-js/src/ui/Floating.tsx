import { autoUpdate, computePosition, flip, offset, type Side, shift, type VirtualElement } from "@floating-ui/dom";
import { type ComponentChildren, createPortal, type HTMLAttributes } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import "./Floating.css";

export type { Side };

/** In pixels, from the anchor and from the edges of the window. */
const GAP = 8;
const MIDDLEWARE = [offset(GAP), flip({ padding: GAP, crossAxis: false }), shift({ padding: GAP, crossAxis: true })];

/** The anchor, as wide as something around it. */
function widened(anchor: Element, around: Element): VirtualElement {
  return {
    contextElement: anchor,
    getBoundingClientRect() {
      const { y, height } = anchor.getBoundingClientRect();
      const { x, width } = around.getBoundingClientRect();
      return new DOMRect(x, y, width, height);
    },
  };
}

interface Props extends Pick<HTMLAttributes<HTMLDivElement>, "id" | "role" | "aria-label" | "onKeyDown"> {
  anchor: Element;
  side: Side;
  /** A selector for something around the anchor, which a box at its left or right must not cover. */
  clear?: string;
  class: string;
  children: ComponentChildren;
}

/** A box beside an anchor, kept inside the window and above all that could clip it. */
export function Floating({ anchor, side, clear, class: className, ...rest }: Props) {
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const element = box.current as HTMLDivElement;
    const around = clear && (side === "left" || side === "right") && anchor.closest(clear);
    const reference = around ? widened(anchor, around) : anchor;
    const place = async () => {
      const { x, y } = await computePosition(reference, element, {
        placement: side,
        strategy: "fixed",
        middleware: MIDDLEWARE,
      });
      element.style.left = `${Math.round(x)}px`;
      element.style.top = `${Math.round(y)}px`;
    };
    // It does not follow its anchor: a form that is being filled in must hold still while new cards scroll the log.
    return autoUpdate(reference, element, place, { ancestorScroll: false, layoutShift: false });
  }, [anchor, side]);
  // Outside an open modal dialog everything is inert.
  return createPortal(
    <div ref={box} class={`floating ${className}`} {...rest} />,
    anchor.closest("dialog") ?? document.body,
  );
}
