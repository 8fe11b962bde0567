import { batch, computed, type Signal, signal } from "@preact/signals";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { AnswerTo } from "../net/answers.ts";
import { Connection, type Greeting, type OnProgress, Refusal } from "../net/connection.ts";
import { toast } from "../ui/Toasts.tsx";
import type * as wire from "../wire.ts";
import { applyFrame } from "./updates.ts";

type Role = wire.Welcome["role"];
type CardListener = (card: wire.CardView, before: wire.CardView | undefined, was: wire.View) => void;

/** An action that is waiting for its cell. */
export interface CellPick {
  act: wire.CombatAct;
  label: string;
  /** Where Enter would send it. */
  cursor: [number, number];
  /** For a power with an area: the action, as its button had it. */
  power?: wire.ActionView;
  /** A form wants the cell, so nothing is sent. */
  onPick?: (cell: [number, number]) => void;
}

const noConnection = () => Promise.reject(new Refusal("unavailable", "This is a recording, and cannot be changed."));

/**
 * One viewer's table. The getters read signals, so a component that uses one is drawn again when it changes.
 * With no connection it is a recording, driven by `reset` and `apply`.
 */
export class TableStore {
  readonly presence = signal<wire.Presence | null>(null);
  /** The latest ping. */
  readonly pinged = signal<wire.Pinged | null>(null);
  /** The ways that tokens walked in the latest update. */
  readonly trails = signal<wire.Trail[] | undefined>(undefined);
  readonly target = signal<string | null>(null);
  readonly cellPick = signal<CellPick | null>(null);
  /** The action whose area is shown on the board. */
  readonly aimed = signal<wire.ActionView | null>(null);
  /** Rises whenever what the rules would answer may have changed: a dependency for queries. */
  readonly revision = signal(0);
  private readonly current: Signal<wire.View>;
  private readonly viewer = signal<{ role: Role; seat: string | null }>({ role: "spectator", seat: null });
  private readonly picked = signal<string[]>([]);
  private readonly forms = signal<wire.RulesAnswer | null>(null);
  private formsFingerprint = "";
  private readonly cardListeners = new Set<CardListener>();
  private readonly slices = {
    tokens: computed(() => this.view.tokens),
    combat: computed(() => this.view.combat),
    table: computed(() => this.view.table),
    log: computed(() => this.view.log),
    selection: computed(() => this.picked.value.filter((id) => id in this.tokens)),
  };

  constructor(
    view: wire.View,
    readonly connection: Connection | null = null,
    readonly readOnly = connection === null,
  ) {
    this.current = signal(view);
  }

  get view(): wire.View {
    return this.current.value;
  }
  get tokens(): wire.View["tokens"] {
    return this.slices.tokens.value;
  }
  get combat(): wire.CombatView | null {
    return this.slices.combat.value;
  }
  get table(): wire.TableView {
    return this.slices.table.value;
  }
  get log(): wire.CardView[] {
    return this.slices.log.value;
  }
  get role(): Role {
    return this.viewer.value.role;
  }
  get seat(): string | null {
    return this.viewer.value.seat;
  }
  /** The viewer may send commands. */
  get plays(): boolean {
    return !this.readOnly && this.role !== "spectator";
  }
  /** The seconds by which this viewer is kept behind the table. */
  get behind(): number {
    return this.role === "spectator" ? this.view.table.delay : 0;
  }
  /** The viewer may send the GM's commands. */
  get isGm(): boolean {
    return !this.readOnly && this.role === "gm";
  }
  /** The ids of the selected tokens. */
  get selection(): string[] {
    return this.slices.selection.value;
  }
  /** The rule set's forms; null until they have come. They are fetched again when the house rules change. */
  get rules(): wire.RulesAnswer | null {
    return this.forms.value;
  }

  select(ids: string[]): void {
    this.picked.value = ids;
  }

  nameOf(token: string | null | undefined): string {
    return this.tokens[token ?? ""]?.name ?? "Someone";
  }

  now(): number {
    return this.connection?.now() ?? Date.now();
  }

  /** A refusal is shown as a toast, and gives null. */
  send(command: wire.AnyDo): Promise<wire.Done | null> {
    return this.connection?.send(command) ?? Promise.resolve(null);
  }

  /** Rejects with a `Refusal` that the caller must show. */
  attempt(command: wire.AnyDo): Promise<wire.Done> {
    return this.connection?.attempt(command) ?? noConnection();
  }

  /** Rejects with a `Refusal` that the caller must show. */
  ask<Ask extends wire.AnyAsk>(ask: Ask, onProgress?: OnProgress): Promise<AnswerTo<Ask>> {
    return this.connection?.ask(ask, onProgress) ?? noConnection();
  }

  /** Jumps to a view, with no effects on the board. */
  reset(view: wire.View): void {
    batch(() => {
      this.current.value = view;
      this.trails.value = undefined;
      this.revision.value = this.revision.peek() + 1;
    });
    this.fetchForms();
  }

  /** Steps forward, as in live play: blows play and cards are announced. */
  apply(frame: Partial<wire.Frame>): void {
    const before = this.current.peek();
    batch(() => {
      this.current.value = applyFrame(before, frame);
      this.trails.value = frame.trails;
      if (frame.set?.length || frame.unset?.length) this.revision.value = this.revision.peek() + 1;
    });
    for (const card of frame.cards ?? []) {
      const earlier = before.log.find(({ id }) => id === card.id);
      for (const listener of this.cardListeners) listener(card, earlier, before);
    }
    this.fetchForms();
  }

  welcome({ role, seat, view }: wire.Welcome): void {
    batch(() => {
      this.viewer.value = { role, seat };
      this.reset(view);
    });
  }

  /** Puts an older page in front of the log. */
  prependCards(cards: wire.CardView[]): void {
    const view = this.current.peek();
    const known = new Set(view.log.map(({ id }) => id));
    this.current.value = { ...view, log: [...cards.filter(({ id }) => !known.has(id)), ...view.log] };
  }

  /** Hears each card that arrives or changes in play, with it and the view as they were. Returns what stops it. */
  onCard(listener: CardListener): () => void {
    this.cardListeners.add(listener);
    return () => this.cardListeners.delete(listener);
  }

  private fetchForms(): void {
    const { fingerprint } = this.current.peek().table;
    if (!this.plays || fingerprint === this.formsFingerprint) return;
    this.formsFingerprint = fingerprint;
    this.ask({ type: "rules" }).then(
      (forms) => {
        this.forms.value = forms;
      },
      () => {
        this.formsFingerprint = "";
      },
    );
  }
}

/** Without this, an undo or a rewind would only make cards vanish. A card that is replaced speaks for itself. */
function tellOfRewind({ role, log }: TableStore, { retract = [], cards = [] }: Partial<wire.Frame>): void {
  const [first, ...later] = log.filter(({ id }) => retract.includes(id));
  if (role !== "player" || !first || cards.length) return;
  toast(`The GM took back “${first.text}”${later.length ? ", and what followed" : ""}.`);
}

/** Connects to a table. `store` is null until the first welcome. With `view_as` it is read-only. */
export function openTable(greeting: Greeting): { connection: Connection; store: Signal<TableStore | null> } {
  const store = signal<TableStore | null>(null);
  const connection: Connection = new Connection(greeting, (notice) => {
    const table = store.peek();
    if (notice.type === "welcome") {
      const welcomed = table ?? new TableStore(notice.view, connection, Boolean(greeting.view_as));
      welcomed.welcome(notice);
      store.value = welcomed;
    } else if (table && notice.type === "update") {
      tellOfRewind(table, notice);
      table.apply(notice);
    } else if (table && notice.type === "presence") table.presence.value = notice;
    else if (table && notice.type === "pinged") table.pinged.value = notice;
  });
  return { connection, store };
}

export const TableContext = createContext<TableStore | null>(null);

export function useTable(): TableStore {
  const store = useContext(TableContext);
  if (!store) throw new Error("useTable needs a TableContext above it");
  return store;
}
