import { signal } from "@preact/signals";
import type { ComponentType, FunctionComponent } from "preact";
import { toast } from "./Toasts.tsx";

/**
 * A component whose code is fetched when it is first drawn, which keeps the first load small:
 * `const History = lazy(async () => (await import("./History.tsx")).History)`.
 * Nothing is drawn until then, so it is not for what must hear the very next press, such as a tool.
 */
export function lazy<Props extends object>(load: () => Promise<ComponentType<Props>>): FunctionComponent<Props> {
  const loaded = signal<ComponentType<Props> | null>(null);
  let loading = false;
  const fetchCode = async () => {
    loading = true;
    try {
      loaded.value = await load();
    } catch {
      toast("This part of Fracas could not be fetched. Check the connection, and reload the page.", "error");
    }
  };
  return (props) => {
    if (!loading) void fetchCode();
    const Loaded = loaded.value;
    return Loaded && <Loaded {...props} />;
  };
}
