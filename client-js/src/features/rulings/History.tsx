import { Bookmark, BookmarkPlus, Redo2, RotateCcwClock, Trash, Undo2 } from "lucide-preact";
import { useState } from "preact/hooks";
import { useTable } from "../../store/table.ts";
import { useOpenDialog } from "../../store/useOpenDialog.tsx";
import { usePages } from "../../store/usePages.ts";
import { Button, IconButton } from "../../ui/Button.tsx";
import { type Closable, Dialog } from "../../ui/Dialog.tsx";
import { dated } from "../../ui/format.ts";
import { Icon } from "../../ui/Icon.tsx";
import { Nothing, Problem } from "../../ui/Notices.tsx";
import { Rewind, type RewindProps } from "./Rewind.tsx";
import "./History.css";

function RewindButton({ label, ...rewind }: RewindProps & { label: string }) {
  const open = useOpenDialog();
  return (
    <Button
      small
      variant="quiet"
      icon={Undo2}
      aria-label={label}
      onClick={() => open((close) => <Rewind {...rewind} onClose={close} />)}
    >
      Rewind
    </Button>
  );
}

function Bookmarks({ onClose }: Closable) {
  const store = useTable();
  const [name, setName] = useState("");
  const bookmarks = Object.entries(store.view.gm?.bookmarks ?? {}).sort(([, a], [, b]) => b.at - a.at);
  const add = async (event: Event) => {
    event.preventDefault();
    event.stopPropagation();
    if (await store.send({ type: "bookmark.create", name: name.trim() })) setName("");
  };
  return (
    <section aria-label="Bookmarks">
      <form class="row" onSubmit={add}>
        <input
          type="text"
          aria-label="Bookmark name"
          placeholder="Name this moment"
          maxLength={80}
          value={name}
          onInput={(event) => setName(event.currentTarget.value)}
        />
        <Button type="submit" icon={BookmarkPlus} disabled={!name.trim()}>
          Add bookmark
        </Button>
      </form>
      <ul class="bookmarks">
        {bookmarks.map(([bookmark, { name, at }]) => (
          <li key={bookmark} class="row">
            <Icon icon={Bookmark} />
            <strong class="grow">{name}</strong>
            <time>{dated(at)}</time>
            <IconButton
              small
              icon={Trash}
              label={`Forget “${name}”`}
              onClick={() => store.send({ type: "bookmark.delete", bookmark })}
            />
            <RewindButton
              label={`Rewind to “${name}”`}
              title={`Rewind to “${name}”`}
              point={{ bookmark }}
              onDone={onClose}
            />
          </li>
        ))}
      </ul>
    </section>
  );
}

export function History({ onClose }: Closable) {
  const store = useTable();
  const { pages, error, older } = usePages({ type: "history" }, store.revision.value);
  const moments = pages.flatMap((page) => page.moments);
  return (
    <Dialog title="History" onClose={onClose}>
      <div class="stack">
        <Bookmarks onClose={onClose} />
        <div class="row">
          <h3 class="eyebrow grow">Play, newest first</h3>
          {store.view.gm?.redo && (
            <Button small icon={Redo2} class="history-redo" onClick={() => store.send({ type: "ruling.redo" })}>
              <span class="truncate">Redo: {store.view.gm.redo}</span>
            </Button>
          )}
        </div>
        <Problem text={error} />
        {pages.length > 0 && moments.length === 0 && <Nothing icon={RotateCcwClock}>Nothing to rewind yet.</Nothing>}
        <ol class="timeline" aria-label="Play">
          {moments.map(({ entry, at, label }) => (
            <li key={entry} class="row">
              <span class="grow">{label}</span>
              <time>{dated(at)}</time>
              <RewindButton
                label={`Rewind to before “${label}”`}
                title="Rewind play"
                point={{ entry }}
                onDone={onClose}
              />
            </li>
          ))}
        </ol>
        {pages.at(-1)?.more && <Button onClick={() => older(moments.at(-1)?.entry)}>Show earlier play</Button>}
      </div>
    </Dialog>
  );
}
