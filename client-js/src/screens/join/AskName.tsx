import { useState } from "preact/hooks";
import { forBrowser } from "../../store/browserStorage.ts";
import { Button } from "../../ui/Button.tsx";
import { Field } from "../../ui/Field.tsx";
import { focusOnce } from "../../ui/focus.ts";
import { Splash } from "../../ui/Splash.tsx";
import type { Invitation } from "../../wire.ts";
import "./Join.css";

const MOST_LISTED = 12;
const plain = (name: string) => name.normalize("NFKC").toLowerCase().trim().replace(/\s+/g, " ");

interface Props {
  invitation: Invitation;
  /** `returning` is a claim on the seat of that name. */
  onName: (name: string, returning: boolean) => void;
}

export function AskName({ invitation: { name: table, players = [] }, onName }: Props) {
  const [typed, setTyped] = useState(forBrowser.get("name") ?? "");
  const [returning, setReturning] = useState(false);
  const name = typed.replace(/\p{Cc}/gu, " ").trim();
  const seated = players.find((other) => plain(other) === plain(name));
  const give = (given: string, claims: boolean) => {
    forBrowser.set("name", given);
    onName(given, claims);
  };
  const submit = (event: Event) => {
    event.preventDefault();
    give(seated ?? name, returning || seated !== undefined);
  };
  return (
    <Splash title={table ?? "Join the table"}>
      <p>
        {returning
          ? "Welcome back. Say who you are, and the GM will let you into your seat."
          : "You are invited to play. What should the others call you?"}
      </p>
      <form class="stack" onSubmit={submit}>
        <Field label="Your name">
          <input
            type="text"
            ref={focusOnce}
            value={typed}
            maxLength={80}
            required
            autocomplete="nickname"
            onInput={(event) => setTyped(event.currentTarget.value)}
          />
        </Field>
        {returning && players.length <= MOST_LISTED && (
          <fieldset class="row wrap join-names" aria-label="Seats at this table">
            {players.map((each) => (
              <Button key={each} small aria-pressed={each === seated} onClick={() => setTyped(each)}>
                <span class="truncate">{each}</span>
              </Button>
            ))}
          </fieldset>
        )}
        {seated && !returning && <p role="status">{seated} already has a seat here. Is that you?</p>}
        <Button type="submit" variant="primary" disabled={!name}>
          {returning ? "Ask to be let in" : seated ? "I have played here before" : "Take a seat"}
        </Button>
        {seated && !returning ? (
          <Button title="As a new player, under a name with a number" onClick={() => give(name, false)}>
            Take a seat
          </Button>
        ) : (
          <Button variant="quiet" onClick={() => setReturning(!returning)}>
            {returning ? "I am new here" : "I have played here before"}
          </Button>
        )}
      </form>
    </Splash>
  );
}
