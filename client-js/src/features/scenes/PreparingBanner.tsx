import { ArrowLeft, BellRing, EyeOff, MonitorPlay } from "lucide-preact";
import { useTable } from "../../store/table.ts";
import { Button } from "../../ui/Button.tsx";
import { Icon } from "../../ui/Icon.tsx";
import { openShowScene } from "./ShowScene.tsx";
import "./PreparingBanner.css";

/** Tells a GM that the players are not looking at this scene, and calls them back when play waits for them. */
export function PreparingBanner() {
  const store = useTable();
  const { scene, gm, waiting } = store.view;
  if (!gm || !scene || scene.shown) return null;
  const shown = Object.values(gm.scenes).find((other) => other.shown)?.name;
  const wanted = Boolean(waiting?.yours || gm.draft);
  return (
    <section class={`preparing ${wanted ? "wanted" : ""}`} aria-label="Preparing in private">
      <Icon icon={wanted ? BellRing : EyeOff} size={18} />
      <p class="grow" role="status">
        <b>Only GMs see “{scene.name}”.</b>{" "}
        <span>{wanted ? `The table is waiting for you in “${shown}”.` : `The players are in “${shown}”.`}</span>
      </p>
      <div class="row">
        <Button
          small
          variant={wanted ? "primary" : "plain"}
          icon={ArrowLeft}
          onClick={() => store.send({ type: "scene.prepare", scene: null })}
        >
          Back to the table
        </Button>
        <Button small variant={wanted ? "plain" : "primary"} icon={MonitorPlay} onClick={() => openShowScene(scene.id)}>
          Show to players
        </Button>
      </div>
    </section>
  );
}
