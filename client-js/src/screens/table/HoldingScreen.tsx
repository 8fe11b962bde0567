import { useTable } from "../../store/table.ts";
import { Logo } from "../../ui/Logo.tsx";
import "./HoldingScreen.css";

export function HoldingScreen() {
  return (
    <main class="holding">
      <div class="holding-mark">
        <Logo size={72} />
      </div>
      <p class="eyebrow">{useTable().table.name}</p>
      <h1>We'll be right back</h1>
      <p class="muted">Stay on this page. The fight returns by itself.</p>
    </main>
  );
}
