import { useState } from "preact/hooks";
import type { Closable } from "../../ui/Dialog.tsx";
import { Segments } from "../../ui/Segments.tsx";
import { CommandDialog } from "../forms/CommandDialog.tsx";
import { Prose, Readers } from "./fields.tsx";

const READERS = [
  ["gm", "Only the GM"],
  ["all", "Everyone"],
] as const;

/** It is private every time unless the player says otherwise: what has gone out on a stream cannot be taken back. */
export function MakeRequest({ onClose }: Closable) {
  const [text, setText] = useState("");
  const [readers, setReaders] = useState<"gm" | "all">("gm");
  const secret = readers === "gm";
  return (
    <CommandDialog
      title="Try something else"
      action="Ask the GM"
      command={text.trim() ? { type: "request.make", text: text.trim(), private: secret } : null}
      onClose={onClose}
    >
      <p class="muted">For what the rules lack. The GM says what happens, or asks for a roll.</p>
      <Prose
        label="What do you try?"
        placeholder="I kick the table into the doorway."
        value={text}
        onChange={setText}
      />
      <Segments label="Who reads it" options={READERS} value={readers} onChange={setReaders} />
      <Readers secret={secret}>
        {secret
          ? "Only you and the GM will read this, the answer and any roll."
          : "Once it is answered, every player and spectator will read this, the answer and any roll."}
      </Readers>
    </CommandDialog>
  );
}
