import type { RulesAnswer, StockItem } from "../../wire.ts";
import { ItemLine } from "../gear/ItemLine.tsx";
import { objectWords } from "../gear/objectWords.ts";

export const STOCK = "Stock";

type Shelf = [title: string, items: Omit<StockItem, "data">[]];

/** What the rule set has ready made, as far as it matches a search. */
export function shelvesOf(rules: RulesAnswer | null, words: string[]): Shelf[] {
  if (!rules) return [];
  const objects = rules.props.map(({ name, prop }) => ({ name, icon: prop.icon, summary: objectWords(prop) }));
  const shelves: Shelf[] = [
    ["Weapons", rules.weapons],
    ["Powers", rules.powers],
    ["Effects", rules.effects],
    ["Objects", objects],
  ];
  const matches = (text: string) => words.every((word) => text.toLowerCase().includes(word));
  return shelves
    .map(([title, items]): Shelf => [title, items.filter(({ name, summary }) => matches(`${name} ${summary}`))])
    .filter(([, items]) => items.length);
}

export function Stock({ shelves }: { shelves: Shelf[] }) {
  return (
    <section>
      <h3>{STOCK}</h3>
      {shelves.map(([title, items]) => (
        <div key={title}>
          <h4>{title}</h4>
          <ul class="items reference-stock" aria-label={title}>
            {items.map((item) => (
              <li key={item.name}>
                <ItemLine {...item} />
              </li>
            ))}
          </ul>
        </div>
      ))}
    </section>
  );
}
