import { ArrowLeft, ScrollText } from "lucide-preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { answerByKey, answering } from "../../store/answering.ts";
import { useTable } from "../../store/table.ts";
import { useAsk } from "../../store/useAsk.ts";
import { Button, IconButton } from "../../ui/Button.tsx";
import { claimFocus } from "../../ui/focus.ts";
import { percent } from "../../ui/format.ts";
import { Icon } from "../../ui/Icon.tsx";
import { useKeys, useShortcuts } from "../../ui/keys.ts";
import { toast } from "../../ui/Toasts.tsx";
import { Tooltip } from "../../ui/Tooltip.tsx";
import type { PromptView } from "../../wire.ts";
import { Odds } from "../odds/Odds.tsx";
import { Avatar } from "../tokens/Avatar.tsx";
import { openSheet } from "../tokens/openSheet.tsx";
import { Status } from "../tokens/Status.tsx";
import { Countdown } from "./Countdown.tsx";
import "./Prompt.css";

const HEADINGS: Record<PromptView["kind"], string> = {
  defence: "Defend",
  attack: "Follow up",
  choice: "Choose",
  dice: "Roll",
};

function Choices({ prompt }: { prompt: PromptView }) {
  const store = useTable();
  const chances = useAsk({ type: "prompt-odds", prompt: prompt.id }).answer?.choices;
  const meaning = prompt.kind === "defence" ? "not to be hit" : "to succeed";
  const known = Object.values(chances ?? {});
  const guessed = known.some(({ unknown }) => unknown);
  useKeys((event) => {
    const choice = prompt.choices[Number(event.key) - 1];
    if (!choice || event.repeat || event.ctrlKey || event.metaKey || event.altKey || !store.plays) return false;
    if (!answering.peek()) answerByKey(store, choice.do);
    return true;
  });
  return (
    <>
      <div class="prompt-choices" aria-busy={answering.value}>
        {prompt.choices.map(({ id, label, cost, icon, do: answer }, index) => {
          const odds = chances?.[id];
          return (
            <Tooltip
              key={id}
              tip={
                odds && (
                  <div class="action-why">
                    <Odds odds={odds} meaning={meaning} />
                  </div>
                )
              }
            >
              <button
                type="button"
                class="tile prompt-choice"
                disabled={!store.plays}
                onClick={(event) => event.detail < 2 && store.send(answer)}
              >
                <span class="row">
                  <Icon icon={icon} size={18} />
                  <b class="grow">{label}</b>
                  {index < 9 && <kbd>{index + 1}</kbd>}
                </span>
                {prompt.kind !== "dice" && (
                  <span class="prompt-chance">
                    {odds && (
                      <>
                        <b>{percent(odds.chance)}</b>
                        {odds.unknown && " ?"} <span>{meaning}</span>
                      </>
                    )}
                  </span>
                )}
                {cost && <small>Cost: {cost}</small>}
              </button>
            </Tooltip>
          );
        })}
      </div>
      {known.length > 0 && (
        <p class={`prompt-guess muted small ${guessed ? "" : "prompt-brief"}`}>
          <span class="prompt-brief" aria-hidden="true">
            The chance {meaning}
            {guessed && ", against an average foe"}.
          </span>
          {guessed && <span>? Against an average foe. This one may be better or worse.</span>}
        </p>
      )}
    </>
  );
}

function PhysicalDice({ prompt }: { prompt: PromptView }) {
  const store = useTable();
  const [faces, setFaces] = useState(prompt.sides.map(() => ""));
  const submit = (event: Event) => {
    event.preventDefault();
    store.send({ type: "prompt.answer", prompt: prompt.id, faces: faces.map(Number) });
  };
  return (
    <form class="row wrap prompt-dice" onSubmit={submit}>
      {prompt.sides.map((sides, index) => (
        <input
          key={index}
          type="number"
          inputMode="numeric"
          min={1}
          max={sides}
          required
          placeholder={`d${sides}`}
          aria-label={`Die ${index + 1}, a d${sides}`}
          value={faces[index]}
          onInput={(event) => setFaces(faces.with(index, event.currentTarget.value))}
        />
      ))}
      <Button type="submit" variant="primary" icon="dice">
        Use these dice
      </Button>
    </form>
  );
}

function Back({ prompt }: { prompt: string }) {
  const store = useTable();
  const back = () => store.send({ type: "prompt.back", prompt });
  useShortcuts({ "0": back });
  return (
    <Button small variant="quiet" class="prompt-stop" icon={ArrowLeft} aria-keyshortcuts="0" onClick={back}>
      Back
    </Button>
  );
}

function StopAsking() {
  const store = useTable();
  const stop = async () => {
    if (await store.send({ type: "table.control", npc_defence: "always" }))
      toast("NPCs now use their best defence unasked. Table settings can change that.");
  };
  if (store.view.gm?.npc_defence !== "ask") return null;
  return (
    <Button small variant="quiet" class="prompt-stop" icon="shield" onClick={stop}>
      Let all NPCs defend by themselves
    </Button>
  );
}

export function Prompt({ prompt }: { prompt: PromptView }) {
  const store = useTable();
  const panel = useRef<HTMLElement>(null);
  const token = store.tokens[prompt.token];
  const yours = store.view.waiting?.yours ?? true;
  const player = store.view.seats[token?.owner ?? ""]?.name;
  useLayoutEffect(() => {
    if (yours && panel.current) claimFocus(panel.current.querySelector("input") ?? panel.current, "input, textarea");
  }, []);
  return (
    <section ref={panel} class={`prompt panel ${yours ? "yours" : ""}`} tabIndex={-1} aria-label="Prompt">
      <header class="row">
        {token && <Avatar token={token} size={38} />}
        <div class="grow">
          <p class="eyebrow">
            {HEADINGS[prompt.kind]} · {token?.name}
            {!yours && player && ` · you may answer for ${player}`}
          </p>
          <h2>{prompt.text}</h2>
          {token && <Status token={token} exact />}
        </div>
        <Countdown />
        {token?.sheet && !store.readOnly && (
          <IconButton small icon={ScrollText} label="Sheet" onClick={() => openSheet(prompt.token)} />
        )}
        {store.isGm && (
          <Button small variant="quiet" onClick={() => store.send({ type: "prompt.cancel", prompt: prompt.id })}>
            Call off
          </Button>
        )}
      </header>
      {prompt.sides.length > 0 && <PhysicalDice prompt={prompt} />}
      {prompt.choices.length > 0 && <Choices prompt={prompt} />}
      {prompt.back && store.plays && <Back prompt={prompt.id} />}
      {store.isGm && prompt.kind === "defence" && token?.npc && token.orders?.inherited && <StopAsking />}
    </section>
  );
}
