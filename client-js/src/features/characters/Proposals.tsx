import { UserRound, X } from "lucide-preact";
import { PARTY } from "../../board/sides.ts";
import { useTable } from "../../store/table.ts";
import { Button, IconButton } from "../../ui/Button.tsx";
import { confirmDialog } from "../../ui/Dialog.tsx";
import { Icon } from "../../ui/Icon.tsx";
import type { ProposalView } from "../../wire.ts";
import { Avatar } from "../tokens/Avatar.tsx";
import { openEditToken } from "../tokens/TokenDialog.tsx";
import { useDrops } from "../uploads/drops.tsx";
import { FileButton } from "../uploads/FileControls.tsx";
import { openNewCharacter, openProposal } from "./open.tsx";
import "./characters.css";

const MOST_SHOWN = 3;

interface Props {
  id: string;
  proposal: ProposalView;
}

function gist({ changes: [first, ...more], warnings }: ProposalView): string {
  if (!first) return warnings.length ? "Its file came with warnings" : "";
  return `${first.label}: ${first.old || "none"} → ${first.new || "none"}${more.length ? `, and ${more.length} more` : ""}`;
}

function ForTheGm({ id, proposal }: Props) {
  const store = useTable();
  const { name, fighter, seat } = proposal;
  return (
    <>
      <p class="grow">
        <b>{store.view.seats[seat]?.name}</b> {fighter ? "would change" : "brings"}{" "}
        <b>{store.view.gm?.roster[fighter ?? ""]?.name ?? name}</b>
        <span class="muted small truncate">{gist(proposal)}</span>
      </p>
      <Button small aria-label={`Look at ${name}`} onClick={() => openProposal(id)}>
        Look
      </Button>
      <Button
        small
        variant="primary"
        aria-label={fighter ? `Approve the change to ${name}` : `Admit ${name}`}
        onClick={() => store.send({ type: "character.admit", proposal: id })}
      >
        {fighter ? "Approve" : "Admit"}
      </Button>
    </>
  );
}

function ForItsPlayer({ id, proposal }: Props) {
  const store = useTable();
  const { name, fighter, token, returned } = proposal;
  const withdraw = async () => {
    const body = `${fighter ? "Your change" : "The sheet"} is then gone.`;
    if (await confirmDialog({ title: `Withdraw ${fighter ? "the change to " : ""}${name}?`, body, action: "Withdraw" }))
      store.send({ type: "character.drop", proposal: id });
  };
  return (
    <>
      <p class="grow">
        {fighter && "Your change to "}
        <b>{name}</b> {returned === null ? "waits for the GM" : "was sent back"}
        <span class={`muted small ${returned ? "" : "truncate"}`}>{returned || gist(proposal)}</span>
      </p>
      {(token || !fighter) && (
        <Button
          small
          variant={returned === null ? "plain" : "primary"}
          onClick={() => (token ? openEditToken(token) : openNewCharacter())}
        >
          Change
        </Button>
      )}
      <IconButton small icon={X} label="Withdraw" onClick={withdraw} />
    </>
  );
}

/** The characters and changes that wait: a GM admits each with one click, and a player sees their own. */
export function Proposals() {
  const store = useTable();
  const waiting = Object.entries(store.view.proposals).sort(([, a], [, b]) => a.at - b.at);
  if (!store.plays || !waiting.length) return null;
  const Row = store.isGm ? ForTheGm : ForItsPlayer;
  return (
    <section class="proposals panel" aria-label="Waiting for the GM" aria-live="polite">
      {waiting.slice(0, MOST_SHOWN).map(([id, proposal]) => (
        <div key={id} class="row">
          <Avatar token={{ ...proposal, side: PARTY }} />
          <Row id={id} proposal={proposal} />
        </div>
      ))}
      {waiting.length > MOST_SHOWN && <p class="muted small">And {waiting.length - MOST_SHOWN} more</p>}
    </section>
  );
}

/** For a player who has no token. */
export function NoFighter() {
  const { proposals } = useTable().view;
  useDrops("Drop your character", ([file]) => openNewCharacter(file));
  if (Object.values(proposals).some(({ fighter }) => !fighter)) return null;
  return (
    <section class="hint panel">
      <Icon icon={UserRound} size={22} />
      <div class="grow">
        <h2>You have a seat, but no fighter yet</h2>
        <p class="muted small">Bring your own, or watch and chat until the GM gives you one.</p>
        <p class="row wrap no-fighter">
          <Button small variant="primary" onClick={() => openNewCharacter()}>
            Make a character
          </Button>
          <FileButton small onFiles={([file]) => openNewCharacter(file)}>
            Import a file
          </FileButton>
        </p>
      </div>
    </section>
  );
}
