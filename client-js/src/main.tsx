import "./ui/base.css";
import { options, render } from "preact";
import { App } from "./App.tsx";
import { isOverlay } from "./features/links/address.ts";

// Preact would leave effects until after the next paint, and a key or a press can come before that.
options.requestAnimationFrame = (runEffects) => queueMicrotask(runEffects);

document.body.classList.toggle("transparent", isOverlay);
document.documentElement.classList.toggle("transparent", isOverlay);
render(<App />, document.body);
