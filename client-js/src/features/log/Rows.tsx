import { ChevronDown } from "lucide-preact";
import { useState } from "preact/hooks";
import { useTable } from "../../store/table.ts";
import { Button } from "../../ui/Button.tsx";
import { sentence } from "../../ui/format.ts";
import type { CardRow } from "../../wire.ts";
import { Avatar } from "../tokens/Avatar.tsx";
import type { ShownCard } from "./gathered.ts";
import { Headline, Steps } from "./Steps.tsx";
import "./Rows.css";

const MOST_ROWS = 6;
const MOST_UNFOLDED = 2;

/** A row's lines as one, without the name that the line before has just given. */
export function sequelOf({ text, lines }: CardRow, name = ""): string {
  const subject = `${name} `;
  // After "Rex’s jaw is useless", a line without its name would seem to be about the jaw.
  const short = lines.map((line, index) =>
    (lines[index - 1] ?? text).startsWith(subject) && line.startsWith(subject) ? line.slice(subject.length) : line,
  );
  return sentence(short.join(" · "));
}

interface Props {
  card: ShownCard;
  draft?: string;
  unfolded: boolean;
}

function Row({ card, row, draft, unfolded }: Props & { row: CardRow }) {
  const [open, setOpen] = useState(unfolded);
  const token = useTable().tokens[row.token];
  const steps = card.steps.filter((step) => step.row === row.token);
  return (
    <li class={`card-row row-${row.tone}`}>
      {/* The row tells of that moment, whatever has become of the fighter since. */}
      <span class="card-row-face">{token && <Avatar token={{ ...token, out: null }} size={20} />}</span>
      <div class="card-main">
        <Headline text={row.text} open={steps.length ? open : undefined} onToggle={setOpen} />
        {row.lines.length > 0 && <p class="card-line">{sequelOf(row, token?.name)}</p>}
      </div>
      {open && (
        <Steps card={card.parts?.find(({ target }) => target === row.token) ?? card} steps={steps} draft={draft} />
      )}
    </li>
  );
}

/** What became of each fighter on a card about several. Each row unfolds into its own steps. */
export function Rows({ card, draft, unfolded }: Props) {
  const [all, setAll] = useState(unfolded);
  const { rows } = card;
  const shown = all || rows.length <= MOST_ROWS + 1 ? rows : rows.slice(0, MOST_ROWS);
  return (
    <div class="card-rows">
      <ul>
        {shown.map((row) => (
          <Row
            key={row.token}
            card={card}
            row={row}
            draft={draft}
            unfolded={unfolded && rows.length <= MOST_UNFOLDED}
          />
        ))}
      </ul>
      {shown.length < rows.length && (
        <Button small variant="quiet" icon={ChevronDown} onClick={() => setAll(true)}>
          {rows.length - shown.length} more
        </Button>
      )}
    </div>
  );
}
