// The socket to the room. It dials again by itself, until it is told to stop.

/** The room pings every four seconds. */
const SILENCE_MS = 10_000;
/** A phone that wakes may hold a socket that has died unnoticed. One this quiet is replaced. */
const DOUBT_MS = 4_500;
const RETRY_MS = [100, 250, 500, 1_000, 2_000];

export class Link {
  /** @type {WebSocket | null} */
  #socket = null;
  #heardAt = 0;
  #failures = 0;
  #timer = 0;
  #wanted = false;
  #listener;

  /** @param {{ opened(): void, heard(notice: Notice): void, lost(): void }} listener */
  constructor(listener) {
    this.#listener = listener;
    const wake = () => {
      if (this.#wanted && !document.hidden && Date.now() - this.#heardAt > DOUBT_MS) this.dial();
    };
    for (const event of ["online", "pageshow"]) addEventListener(event, wake);
    for (const event of ["visibilitychange", "resume"]) document.addEventListener(event, wake);
  }

  dial() {
    this.stop();
    this.#wanted = true;
    this.#heardAt = Date.now();
    const socket = new WebSocket(`${location.origin.replace("http", "ws")}/play`);
    this.#socket = socket;
    this.#dialIn(SILENCE_MS / 2);
    socket.onopen = () => this.#listener.opened();
    socket.onmessage = (event) => this.#hear(JSON.parse(event.data));
    socket.onclose = () => {
      this.#listener.lost();
      this.#dialIn(RETRY_MS[Math.min(this.#failures++, RETRY_MS.length - 1)]);
    };
  }

  stop() {
    this.#wanted = false;
    clearTimeout(this.#timer);
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
    this.#listener.lost();
  }

  /** @param {Wire} message */
  send(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  /** @param {Notice} notice */
  #hear(notice) {
    this.#heardAt = Date.now();
    this.#dialIn(SILENCE_MS);
    if (notice.type === "welcome") this.#failures = 0;
    if (notice.type === "ping") this.send({ type: "pong", n: notice.n });
    else this.#listener.heard(notice);
  }

  /** @param {number} ms */
  #dialIn(ms) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.dial(), ms);
  }
}
