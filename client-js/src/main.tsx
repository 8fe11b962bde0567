import "./ui/base.css";
import { render } from "preact";
import { App } from "./App.tsx";
import { isOverlay } from "./features/links/address.ts";

document.body.classList.toggle("transparent", isOverlay);
document.documentElement.classList.toggle("transparent", isOverlay);
render(<App />, document.body);
