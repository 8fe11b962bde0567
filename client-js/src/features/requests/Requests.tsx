import { Dices, Lightbulb, Lock, X } from "lucide-preact";
import { useEffect, useRef } from "preact/hooks";
import { type TableStore, useTable } from "../../store/table.ts";
import { useOpenDialog } from "../../store/useOpenDialog.tsx";
import { Button, IconButton } from "../../ui/Button.tsx";
import { type Closable, Dialog } from "../../ui/Dialog.tsx";
import { Icon } from "../../ui/Icon.tsx";
import { toast } from "../../ui/Toasts.tsx";
import type { RequestView } from "../../wire.ts";
import { Answer } from "./Answer.tsx";
import { MakeRequest } from "./MakeRequest.tsx";
import "./Requests.css";

const queueOf = ({ view }: TableStore) => Object.entries(view.requests).sort(([, a], [, b]) => a.at - b.at);
const askerOf = ({ view }: TableStore, { seat }: RequestView) => view.seats[seat]?.name ?? "A player";
const waitsFor = (store: TableStore, { roll, seat }: RequestView) => (roll ? seat === store.seat : store.isGm);

function useRequestDialogs() {
  const store = useTable();
  const open = useOpenDialog();
  return {
    make: () => open((close) => <MakeRequest onClose={close} />),
    answer: (id: string, request: RequestView) =>
      open((close) => <Answer id={id} request={request} who={askerOf(store, request)} onClose={close} />),
    list: () => open((close) => <Queue onClose={close} />),
  };
}

function Request({ id, request }: { id: string; request: RequestView }) {
  const store = useTable();
  const { answer } = useRequestDialogs();
  const own = request.seat === store.seat;
  const who = askerOf(store, request);
  const roll = () => {
    const [token] = store.selection.filter((each) => store.tokens[each]?.owner === request.seat);
    store.send({ type: "request.roll", request: id, token: token ?? null });
  };
  return (
    <li class={`request ${waitsFor(store, request) ? "your-move" : ""}`}>
      <div class="row">
        <Icon icon={Lightbulb} size={14} />
        <strong class="grow truncate">{own ? "You ask" : `${who} asks`}</strong>
        <span class={`badge ${request.private ? "secret" : ""}`}>
          {request.private && <Icon icon={Lock} size={10} />}
          {request.private ? "Private" : "For everyone"}
        </span>
        <IconButton
          small
          icon={X}
          label={own ? "Withdraw the request" : "Dismiss the request"}
          onClick={() => store.send({ type: "request.drop", request: id })}
        />
      </div>
      <p>{request.text}</p>
      {request.note && <p class="muted">GM: {request.note}</p>}
      {request.roll ? (
        <Button small variant={own ? "primary" : "plain"} icon={Dices} onClick={roll}>
          <span class="truncate">
            Roll {request.roll}
            {!own && ` for ${who}`}
          </span>
        </Button>
      ) : store.isGm ? (
        <Button small variant="primary" onClick={() => answer(id, request)}>
          Answer…
        </Button>
      ) : (
        <p class="muted small">Waiting for the GM</p>
      )}
    </li>
  );
}

export function Requests() {
  const store = useTable();
  const { make } = useRequestDialogs();
  const requests = queueOf(store);
  if (store.isGm && !requests.length) return null;
  return (
    <section class="requests" aria-label="Requests" aria-live="polite">
      <ul>
        {requests.map(([id, request]) => (
          <Request key={id} id={id} request={request} />
        ))}
      </ul>
      {!store.isGm && (
        <Button small variant="quiet" icon={Lightbulb} onClick={make}>
          Try something else…
        </Button>
      )}
    </section>
  );
}

function Queue({ onClose }: Closable) {
  const store = useTable();
  const done = !queueOf(store).length || Boolean(store.cellPick.value?.onPick);
  useEffect(() => {
    if (done) onClose();
  }, [done]);
  return (
    <Dialog title="Requests" size="small" onClose={onClose}>
      <Requests />
    </Dialog>
  );
}

/** For a phone, whose queue is inside the log's shut sheet: one tap to whatever comes next, and a word when it does. */
export function RequestsButton() {
  const store = useTable();
  const { make, answer, list } = useRequestDialogs();
  const holder = useRef<HTMLDivElement>(null);
  const requests = queueOf(store);
  const due = requests.filter(([, request]) => waitsFor(store, request));
  const tell = (text: string) => holder.current?.offsetParent && toast(text);
  const told = useRef(new Set<string>());
  useEffect(() => {
    for (const [id, request] of due) {
      if (!told.current.has(id))
        tell(request.roll ? "The GM asks for a roll." : `${askerOf(store, request)} has a request.`);
    }
    told.current = new Set(due.map(([id]) => id));
  });
  useEffect(
    () =>
      store.onCard(({ kind, speaker, lines }) => {
        if (kind === "request" && speaker === store.view.seats[store.seat ?? ""]?.name) tell(`GM: ${lines.join(" ")}`);
      }),
    [store],
  );
  if (store.isGm && !requests.length) return null;
  const [only] = requests.length === 1 && store.isGm ? due : [];
  return (
    <div class="requests-button" ref={holder}>
      <Button
        variant={due.length ? "primary" : "plain"}
        icon={due[0]?.[1].roll ? Dices : Lightbulb}
        aria-label={requests.length ? `Requests: ${requests.length} waiting` : "Try something else"}
        onClick={only ? () => answer(...only) : requests.length ? list : make}
      >
        {requests.length || null}
      </Button>
    </div>
  );
}
