import { decode, encode } from "@msgpack/msgpack";
import { signal } from "@preact/signals";
import { toast } from "../ui/Toasts.tsx";
import type * as wire from "../wire.ts";
import type { AnswerTo } from "./answers.ts";
import { randomId } from "./ids.ts";
import { inBatches } from "./inBatches.ts";

const SUBPROTOCOL = "fracas.v1";
const CLOSE_ON_PURPOSE = 1000;
const CLOSE_BAD_KEY = 4401;
const CLOSE_REOPEN = 4503;
const LONGEST_WAIT_MS = 4000;
/** A browser cannot ping, so a socket that leaves a hello or a command unanswered this long is taken for dead. */
const PATIENCE_MS = 15_000;
/** Someone who is only waiting sends nothing, so after this much silence the page asks the time. */
const QUIET_MS = 10_000;
const CLOCK_PATIENCE_MS = 8000;
/** A socket often dies unnoticed while its device sleeps, and what is on the screen may be hours old. */
const WAKING_PATIENCE_MS = 3000;
const WAKING = ["online", "pageshow", "resume", "visibilitychange"];

export type Greeting = Omit<wire.Hello, "type">;
export type OnProgress = (done: number, total: number) => void;
/**
 * `rejected` is final: the key opens nothing. `retrying` follows any other loss, or a failure to connect.
 * `waiting` is for a GM to admit a claim.
 */
export type ConnectionState = "connecting" | "waiting" | "open" | "retrying" | "rejected";
type Notice = wire.Invitation | wire.Welcome | wire.HostWelcome | wire.Update | wire.Presence | wire.Pinged;

export class Refusal extends Error {
  constructor(
    readonly code: wire.Refused["code"],
    message: string,
  ) {
    super(message);
  }
}

export const showRefusal = ({ message }: Refusal) => toast(message, "error");

type Request = wire.Command | wire.Query | wire.Upload;

interface InFlight {
  message: Request;
  resolve: (reply: never) => void;
  reject: (refusal: Refusal) => void;
  onProgress?: OnProgress;
}

/** One socket that comes back by itself, and then resends whatever was unanswered under the same ids. */
export class Connection {
  readonly state = signal<ConnectionState>("connecting");
  /** The key to come back with. */
  readonly key = signal("");
  /** Why the key was rejected, in the server's words. */
  rejection = "";
  /** While `waiting`: the number that the GM is shown too. */
  claimCode = "";
  /** How many sockets have been greeted. What was uploaded over an earlier one is gone. */
  greetings = 0;
  private socket: WebSocket | null = null;
  private readonly inFlight = new Map<string, InFlight>();
  private readonly inbox = inBatches(([socket, frame]: [WebSocket, ArrayBuffer]) => {
    if (socket === this.socket) this.receive(decode(frame) as wire.ServerMessage);
  });
  private probe: AbortController | null = null;
  private failures = 0;
  private retry = 0;
  private watchdog = 0;
  private quiet = 0;
  private rekeyed = false;
  private clockOffset = 0;

  constructor(
    private readonly greeting: Greeting,
    private readonly onNotice: (notice: Notice) => void = () => {},
  ) {
    this.key.value = greeting.key;
    for (const event of WAKING) addEventListener(event, this.wake, true);
    this.open();
  }

  /** The server's clock, in milliseconds since 1970. */
  now(): number {
    return Date.now() + this.clockOffset;
  }

  /** Sends a command. A refusal is shown as a toast, and gives null. */
  send(command: wire.AnyDo): Promise<wire.Done | null> {
    return this.attempt(command).catch((refusal: Refusal) => {
      showRefusal(refusal);
      return null;
    });
  }

  /** Sends a command, and rejects with a `Refusal` that the caller must show. */
  attempt(command: wire.AnyDo): Promise<wire.Done> {
    return this.request({ type: "command", id: randomId(), do: command });
  }

  /** Rejects with a `Refusal` that the caller must show. */
  ask<Ask extends wire.AnyAsk>(ask: Ask, onProgress?: OnProgress): Promise<AnswerTo<Ask>> {
    return this.request({ type: "query", id: randomId(), ask }, onProgress);
  }

  /** Sends one chunk of a file, and rejects with a `Refusal` that the caller must show. */
  upload(chunk: Omit<wire.Upload, "type" | "id">): Promise<wire.Done> {
    return this.request({ type: "upload", id: randomId(), ...chunk });
  }

  /** Points at the board, in cell widths. It is for the moment, so it is not kept for a socket that is down. */
  ping(at: wire.Ping["at"]): void {
    if (this.state.peek() === "open") this.write({ type: "ping", at });
  }

  close(): void {
    for (const event of WAKING) removeEventListener(event, this.wake, true);
    this.hangUp(CLOSE_ON_PURPOSE);
  }

  readonly retryNow = (): void => {
    if (this.state.peek() === "retrying" && !this.socket) void this.knock();
  };

  private readonly wake = (): void => {
    if (document.hidden) return;
    if (["open", "waiting"].includes(this.state.peek())) this.checkPulse(WAKING_PATIENCE_MS);
    else this.retryNow();
  };

  private request<Reply>(message: Request, onProgress?: OnProgress): Promise<Reply> {
    return new Promise((resolve, reject) => {
      if (this.state.peek() === "rejected") return reject(new Refusal("forbidden", this.rejection));
      this.inFlight.set(message.id, { message, resolve, reject, onProgress });
      if (this.state.peek() === "open") this.write(message);
    });
  }

  private write(message: wire.ClientMessage): void {
    if (this.socket?.readyState !== WebSocket.OPEN) return;
    this.socket.send(encode(message, { ignoreUndefined: true }));
    if (message.type === "command" || message.type === "upload") this.expectReply();
  }

  private expectReply(patience = PATIENCE_MS): void {
    this.watchdog ||= setTimeout(() => this.lost(0), patience);
  }

  private checkPulse(patience = CLOCK_PATIENCE_MS): void {
    // Commands and uploads are taken in order, so slow ones could hold the answer up.
    if ([...this.inFlight.values()].some(({ message }) => message.type !== "query")) return;
    // A claim's question is refused, which shows just as well that the socket is alive.
    if (this.state.peek() === "waiting") this.write({ type: "query", id: randomId(), ask: { type: "clock" } });
    else
      this.ask({ type: "clock" }).then(
        ({ now }) => {
          this.clockOffset = now - Date.now();
        },
        () => {},
      );
    this.expectReply(patience);
  }

  /**
   * Opens a socket only once the server answers over HTTP, since Firefox holds back each socket after a failed one for
   * longer, up to a minute. A proxy that hides `healthz` answers too.
   */
  private async knock(): Promise<void> {
    this.hangUp();
    const probe = new AbortController();
    this.probe = probe;
    this.expectReply(CLOCK_PATIENCE_MS);
    const answer = await fetch("healthz", { cache: "no-store", signal: probe.signal }).catch(() => null);
    if (probe.signal.aborted) return;
    this.probe = null;
    if (answer && answer.status < 500) this.open();
    else this.lost(0);
  }

  private open(): void {
    this.hangUp();
    const address = new URL("ws", location.href);
    address.protocol = location.protocol === "https:" ? "wss:" : "ws:";
    const socket = new WebSocket(address, SUBPROTOCOL);
    socket.binaryType = "arraybuffer";
    socket.onopen = () => this.write({ type: "hello", ...this.greeting, key: this.key.peek() });
    socket.onmessage = (event) => this.inbox.add([socket, event.data]);
    socket.onclose = (event) => {
      this.inbox.flush();
      if (socket === this.socket) this.lost(event.code);
    };
    this.socket = socket;
    this.expectReply();
  }

  private hangUp(code?: number): void {
    this.probe?.abort();
    clearTimeout(this.retry);
    clearTimeout(this.quiet);
    clearTimeout(this.watchdog);
    this.watchdog = 0;
    if (!this.socket) return;
    this.socket.onopen = this.socket.onmessage = this.socket.onclose = null;
    this.socket.close(code);
    this.socket = null;
  }

  private lost(code: number): void {
    this.hangUp();
    if (code === CLOSE_BAD_KEY && !this.rekeyed) {
      this.rejection ||= "This link has been replaced, or its seat removed.";
      this.state.value = "rejected";
      for (const { reject } of this.inFlight.values()) reject(new Refusal("forbidden", this.rejection));
      this.inFlight.clear();
      return;
    }
    const invited = (code === CLOSE_REOPEN || this.rekeyed) && this.failures === 0;
    const wait = invited ? 50 : Math.min(LONGEST_WAIT_MS, 300 * 1.6 ** this.failures);
    this.rekeyed = false;
    this.failures += 1;
    this.state.value = "retrying";
    // The jitter keeps a crowd of spectators from coming back in the same instant.
    this.retry = setTimeout(() => (invited ? this.open() : this.knock()), wait * (0.5 + Math.random() / 2));
  }

  private receive(message: wire.ServerMessage | { type: "answer"; id: string }): void {
    clearTimeout(this.watchdog);
    this.watchdog = 0;
    clearTimeout(this.quiet);
    this.quiet = setTimeout(() => this.checkPulse(), QUIET_MS);
    switch (message.type) {
      case "welcome":
        this.clockOffset = message.now - Date.now();
        this.key.value = message.key;
        this.greeted(message);
        break;
      case "host":
      case "invitation":
        this.greeted(message);
        break;
      case "claimed":
        this.failures = 0;
        this.claimCode = message.code;
        this.state.value = "waiting";
        break;
      case "update":
      case "presence":
      case "pinged":
        this.onNotice(message);
        break;
      case "progress":
        this.inFlight.get(message.id)?.onProgress?.(message.done, message.total);
        break;
      case "refused":
        if (message.id !== null) this.settle(message.id)?.reject(new Refusal(message.code, message.message));
        // With no id, `forbidden` says why the socket is about to close, which is no error if its link was replaced here.
        else if (this.state.peek() === "open" && message.code !== "forbidden") toast(message.message, "error");
        else this.rejection = message.message;
        break;
      case "done":
        if (message.key) {
          this.key.value = message.key;
          this.rekeyed = true;
        }
        this.settle(message.id)?.resolve(message as never);
        break;
      case "answer":
        this.settle(message.id)?.resolve(message as never);
    }
  }

  private greeted(notice: Notice): void {
    this.greetings += 1;
    this.failures = 0;
    this.rejection = "";
    this.onNotice(notice);
    for (const { message } of this.inFlight.values()) this.write(message);
    this.state.value = "open";
  }

  private settle(id: string): InFlight | undefined {
    const request = this.inFlight.get(id);
    this.inFlight.delete(id);
    return request;
  }
}
