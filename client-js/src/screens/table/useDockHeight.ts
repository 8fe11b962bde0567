import { useLayoutEffect, useRef } from "preact/hooks";

/** Sets `--dock` on the element's parent to the element's height, so that the camera can keep the fighters clear of it. */
export function useDockHeight() {
  const dock = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const element = dock.current as HTMLDivElement;
    const measure = () => element.parentElement?.style.setProperty("--dock", `${element.offsetHeight}px`);
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  return dock;
}
