import type { TokenView } from "../../wire.ts";
import { ANIMAL, PERSON } from "../tokens/BodyDiagram.tsx";
import type { Mark } from "./marks.ts";
import "./Verdict.css";

function Outline({ animal, only }: { animal: boolean; only?: string[] }) {
  return (
    <svg viewBox={`0 0 120 ${animal ? 106 : 220}`} aria-hidden="true">
      {(animal ? ANIMAL : PERSON).map(
        ([part, outline, , transform]) =>
          (!only || only.includes(part)) && <path key={part} d={outline} transform={transform} />,
      )}
    </svg>
  );
}

/** What a blow did to one fighter, and where on the body. An ancestor sets `--ms` and `--impact`. */
export function Verdict({ mark: { fate, text, place, tags, parts }, body }: { mark: Mark; body?: TokenView["body"] }) {
  const animal = body === "animal";
  const drawn = body !== undefined && body !== "object" && PERSON.some(([part]) => parts.includes(part));
  return (
    <div class={`verdict fate-${fate}`}>
      {drawn && (
        <span class={`verdict-body ${animal ? "animal" : ""}`}>
          <Outline animal={animal} />
          <span data-parts={parts.join(" ")}>
            <Outline animal={animal} only={parts} />
          </span>
        </span>
      )}
      <span class="verdict-words">
        <b class={text.length > 10 ? "phrase" : text.length > 4 ? "long" : ""}>{text}</b>
        {place && <span>{place}</span>}
        {tags.map((tag) => (
          <em key={tag} class="truncate">
            {tag}
          </em>
        ))}
      </span>
    </div>
  );
}
