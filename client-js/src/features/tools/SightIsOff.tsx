import { Eye } from "lucide-preact";
import { useTable } from "../../store/table.ts";
import { Button } from "../../ui/Button.tsx";
import { Icon } from "../../ui/Icon.tsx";
import "./SightIsOff.css";

/** Tells a GM that walls hide nothing on the scene before them. Nothing if sight is on. */
export function SightIsOff() {
  const store = useTable();
  if (store.view.scene?.sight !== "off") return null;
  return (
    <p class="advice sight-is-off">
      <Icon icon={Eye} />
      <span class="grow">Sight is off, so walls hide nothing.</span>
      <Button small onClick={() => store.send({ type: "scene.edit", sight: "party" })}>
        Turn sight on
      </Button>
    </p>
  );
}
