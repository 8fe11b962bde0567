import { SendHorizontal } from "lucide-preact";
import { useRef, useState } from "preact/hooks";
import { useTable } from "../../store/table.ts";
import { useAttempt } from "../../store/useAttempt.ts";
import { Button } from "../../ui/Button.tsx";
import { addressees } from "./whispers.ts";
import "./ChatBox.css";

type Hint = [start: string, example: string, meaning: string];

const COMMANDS: Hint[] = [
  ["/r", "2d6+1", "Roll for all to see"],
  ["/gmr", "d20", "Roll for you and the GM"],
  ["/br", "d100", "Roll blind, for the GM alone"],
  ["/sr", "4d6kh3", "Roll for yourself"],
  ["/w", "name", "Whisper"],
  ["/me", "grins", "Act it out"],
];

/** What stays in the box once `sent` is answered. What was typed on after something private stays as private. */
function unsent(box: string, sent: string, seats: { name: string }[]): string {
  if (!box.startsWith(sent)) return box;
  const rest = box.slice(sent.length);
  const [command, whisper] =
    /^\s*\/(?:(w|whisper)|gmr|gmroll|br|broll|blindroll|sr|selfroll)(?![a-z])\s*/i.exec(sent) ?? [];
  if (!command || !rest.trim()) return rest;
  const said = sent.slice(command.length).toLowerCase();
  const hearer = ["GM", ...seats.map(({ name }) => name)]
    .flatMap((name) => [`${name} `, `[${name}] `, `"${name}" `])
    .find((name) => said.startsWith(name.toLowerCase()));
  if (whisper && !hearer) return box;
  return `${command}${whisper ? hearer : ""}${rest.trimStart()}`;
}

export function ChatBox() {
  const store = useTable();
  const [text, setText] = useState("");
  const field = useRef<HTMLInputElement>(null);
  const last = useRef("");
  const { attempt, refusal, setRefusal } = useAttempt();
  const whispers = addressees(store.view.seats, store.seat).map((name): Hint => [`/w ${name}`, "", "Whisper"]);
  const typed = text.toLowerCase();
  const hints = text.startsWith("/")
    ? (typed.startsWith("/w ") ? whispers : COMMANDS).filter(([start]) =>
        [start, start.replace("[", "")].some((each) => each.toLowerCase().startsWith(typed)),
      )
    : [];
  const submit = async (event: Event) => {
    event.preventDefault();
    const [token] = store.selection.filter((id) => store.selection.length === 1 && store.tokens[id]?.yours);
    if (!text.trim() || !(await attempt({ type: "chat.say", text, token: token ?? null }))) return;
    last.current = text;
    setText((now) => unsent(now, text, Object.values(store.view.seats)));
  };
  const write = (next: string) => {
    setText(next);
    setRefusal(null);
    field.current?.focus();
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key === "Escape") field.current?.blur();
    if (event.key !== "ArrowUp" || text) return;
    event.preventDefault();
    write(last.current);
  };
  return (
    <form class="chat" onSubmit={submit}>
      {hints.length > 0 && (
        <div class="chat-hints">
          {hints.map(([start, example, meaning]) => (
            <button type="button" key={start} class="menu-item" onClick={() => write(`${start} `)}>
              <code class="grow truncate">
                {start} <span class="muted">{example}</span>
              </code>
              <span class="muted small">{meaning}</span>
            </button>
          ))}
        </div>
      )}
      {refusal && (
        <p class="chat-refusal error small" role="alert">
          {refusal}
        </p>
      )}
      <div class="row">
        <input
          ref={field}
          type="text"
          aria-label="Chat"
          placeholder="Say something, or / to roll"
          autocomplete="off"
          enterkeyhint="send"
          maxLength={4000}
          value={text}
          onInput={(event) => write(event.currentTarget.value)}
          onKeyDown={onKeyDown}
        />
        <Button type="submit" class="square" icon={SendHorizontal} aria-label="Send" disabled={!text.trim()} />
      </div>
    </form>
  );
}
