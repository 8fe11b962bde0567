import type { CardView } from "../../wire.ts";

/** A card to draw. If it stands for several, they are its `parts`, and each is one of its rows. */
export type ShownCard = CardView & { parts?: CardView[] };

const isOfOneFighter = ({ kind, target, rows }: CardView) => kind === "ruling" && target !== null && !rows.length;

function belongs(card: CardView, parts: CardView[]): boolean {
  const alike = (other: CardView) =>
    isOfOneFighter(other) && other.at === card.at && other.icon === card.icon && other.target !== card.target;
  return isOfOneFighter(card) && parts.every(alike);
}

function asOne(parts: CardView[]): ShownCard {
  const first = parts[0] as CardView;
  if (parts.length === 1) return first;
  return {
    ...first,
    text: first.icon === "rest" ? "Time passes" : `A ruling on ${parts.length} fighters`,
    tone: "plain",
    lines: [],
    rows: parts.map(({ target, text, lines, tone }) => ({ token: target ?? "", text, lines, tone })),
    steps: parts.flatMap(({ target, steps }) => steps.map((step) => ({ ...step, row: target }))),
    rulings: [...new Map(parts.flatMap(({ rulings }) => rulings).map((each) => [JSON.stringify(each), each])).values()],
    parts,
  };
}

/**
 * Makes one card of a ruling on several fighters. The server tells a card for each, so that one who is hidden leaves no
 * trace on the others'.
 */
export function gathered(cards: CardView[]): ShownCard[] {
  const groups: CardView[][] = [];
  for (const card of cards) {
    const last = groups.at(-1);
    if (last && belongs(card, last)) last.push(card);
    else groups.push([card]);
  }
  return groups.map(asOne);
}
