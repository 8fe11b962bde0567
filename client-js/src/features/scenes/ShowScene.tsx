import { EyeOff, MapPin, Swords } from "lucide-preact";
import { useState } from "preact/hooks";
import { useTable } from "../../store/table.ts";
import { useAttempt } from "../../store/useAttempt.ts";
import { Button } from "../../ui/Button.tsx";
import { type Closable, Dialog, openDialog } from "../../ui/Dialog.tsx";
import { TextField } from "../../ui/Field.tsx";
import { Icon } from "../../ui/Icon.tsx";
import { Problem } from "../../ui/Notices.tsx";
import { Switch } from "../../ui/Switch.tsx";
import { toast } from "../../ui/Toasts.tsx";
import type { AnyDo } from "../../wire.ts";
import { absentParty, partyOf } from "../tokens/party.ts";
import { SightIsOff } from "../tools/SightIsOff.tsx";

export function openShowScene(scene: string, onDone?: () => void): void {
  openDialog((close) => <ShowScene scene={scene} onDone={onDone} onClose={close} />);
}

function ShowScene({ scene, onDone, onClose }: Closable & { scene: string; onDone?: () => void }) {
  const store = useTable();
  const { gm, combat, waiting, scene: here } = store.view;
  const { attempt, busy, refusal } = useAttempt();
  const [bring, setBring] = useState(true);
  const named = gm?.scenes[scene]?.name ?? "";
  const [name, setName] = useState(named);
  const roster = Object.values(gm?.roster ?? {});
  const names = roster.flatMap(({ name, travels }) => (travels ? name : [])).sort();
  const blind = here?.id === scene && here.sight !== "off" && !roster.some(({ owner }) => owner);
  // A view of a private scene has no combat, but it still says whom the table is waiting for.
  const fighting = Boolean(combat ?? waiting);
  const naming: AnyDo[] = name.trim() && name.trim() !== named ? [{ type: "scene.rename", scene, name }] : [];
  const show = async () => {
    const ending: AnyDo[] = fighting ? [{ type: "scene.prepare", scene: null }, { type: "combat.end" }] : [];
    for (const command of [...ending, ...naming, { type: "scene.show", scene, bring } as const]) {
      if (!(await attempt(command))) return;
    }
    onClose();
    onDone?.();
  };
  const placeFirst = async () => {
    for (const command of [...naming, { type: "scene.prepare", scene } as const]) {
      if (!(await attempt(command))) return;
    }
    const fighters = absentParty(store);
    if (fighters.length && !(await attempt({ type: "fighter.place", fighters }))) return;
    store.select(partyOf(store).flatMap(([, { token }]) => token ?? []));
    toast("Drag the party to where they come in, and then show the scene.");
    onClose();
    onDone?.();
  };
  const footer = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button type="submit" variant="primary" aria-busy={busy} autofocus>
        {fighting ? "End the combat and show" : "Show to players"}
      </Button>
    </>
  );
  return (
    <Dialog title={`Show “${named}”?`} size="small" onClose={onClose} onSubmit={show} footer={footer}>
      <div class="stack">
        <p class="muted">
          Players and spectators go there at once. Hidden tokens stay hidden, and wounds carry over.
          {gm?.scenes[scene]?.picture && " Their browsers get the whole picture, fog or no fog."}
        </p>
        <TextField label="Name" hint="The players will read it." value={name} onChange={setName} required />
        {names.length > 0 && (
          <Switch
            label="Bring the party"
            hint={`${names.join(", ")}: to where they last stood there, or else beside the others or in the middle.`}
            checked={bring}
            onChange={setBring}
          />
        )}
        {names.length > 0 && bring && (
          <div class="row">
            <Button small icon={MapPin} onClick={placeFirst}>
              Choose where they come in
            </Button>
          </div>
        )}
        {here?.id === scene && Object.keys(store.view.walls).length > 0 && <SightIsOff />}
        {blind && (
          <p class="advice">
            <Icon icon={EyeOff} />
            Sight is on and no player has a fighter yet, so they will see only what you reveal by hand.
          </p>
        )}
        {fighting && (
          <p class="advice">
            <Icon icon={Swords} />A combat is under way, and cannot move to another scene.
          </p>
        )}
        <Problem text={refusal} />
      </div>
    </Dialog>
  );
}
