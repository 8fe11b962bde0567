import { Ellipsis } from "lucide-preact";
import { useTable } from "../../store/table.ts";
import { IconButton } from "../../ui/Button.tsx";
import { inWords } from "../../ui/format.ts";
import { Menu, MenuItem } from "../../ui/Menu.tsx";
import type { PowerView, WeaponView } from "../../wire.ts";
import { describeValue, fieldOf } from "../forms/schema.ts";
import { ItemLine } from "../gear/ItemLine.tsx";

function Supply({ left, of }: { left: number | null; of: number | null }) {
  return of === null ? null : <span class={`badge ${left ? "" : "error"}`}>{`${left} of ${of} left`}</span>;
}

/** The GM can put each in hand, or stow, drop or break it. */
export function Weapons({ token, weapons }: { token: string; weapons: WeaponView[] }) {
  const store = useTable();
  if (!weapons.length) return null;
  const becomes = fieldOf(store.rules?.edits.find(({ edit }) => edit === "gear")?.options, "becomes");
  const rule = (options: Record<string, unknown>) => () =>
    store.send({ type: "ruling.edit", edit: "gear", tokens: [token], options });
  return (
    <section>
      <h3 class="eyebrow">Weapons</h3>
      <ul class="items" aria-label="Weapons">
        {weapons.map(({ state, natural, left, load, ...weapon }) => (
          <li key={weapon.name} class={state === "in-hand" ? "" : "spent"}>
            <ItemLine {...weapon}>
              <span class={`badge ${state === "in-hand" ? "accent" : state === "stowed" ? "" : "error"}`}>
                {natural && state === "in-hand" ? "Natural" : inWords(state)}
              </span>
              <Supply left={left} of={load} />
            </ItemLine>
            {store.isGm && becomes.enum && !store.tokens[token]?.prop && (
              <Menu
                label={weapon.name}
                trigger={(props) => <IconButton {...props} small icon={Ellipsis} label={`Rule on ${weapon.name}`} />}
              >
                {becomes.enum.map((each) => (
                  <MenuItem key={each} onSelect={rule({ weapon: weapon.name, becomes: each })}>
                    {describeValue(becomes, each)}
                  </MenuItem>
                ))}
              </Menu>
            )}
          </li>
        ))}
      </ul>
    </section>
  );
}

export function Powers({ powers }: { powers: PowerView[] }) {
  if (!powers.length) return null;
  return (
    <section>
      <h3 class="eyebrow">Powers</h3>
      <ul class="items" aria-label="Powers">
        {powers.map(({ left, uses, ...power }) => (
          <li key={power.name} class={left === 0 ? "spent" : ""}>
            <ItemLine {...power}>
              <Supply left={left} of={uses} />
            </ItemLine>
          </li>
        ))}
      </ul>
    </section>
  );
}
