// The socket to the room. It dials again by itself, until it is told to stop.

/** The room pings every four seconds. */
const SILENCE_MS = 10_000;
/** A phone that wakes may hold a socket that has died unnoticed. One this quiet is replaced. */
const DOUBT_MS = 4_500;
const RETRY_MS = [100, 250, 500, 1_000, 2_000];

/**
 * A patch holds what has changed, by key or by index. `{"=": x}` is an object that is no patch.
 * @param {any} old
 * @param {any} patch
 * @returns {any}
 */
function patched(old, patch) {
  if (Object(old) !== old || Object(patch) !== patch || Array.isArray(patch)) return patch;
  if ("=" in patch) return patch["="];
  const changes = Object.keys(patch).map((key) => [key, patched(old[key], patch[key])]);
  return Object.assign(Array.isArray(old) ? [...old] : { ...old }, Object.fromEntries(changes));
}

export class Link {
  /** @type {Wire} The latest update, less what was for it alone. */
  #latest = {};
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
    socket.onmessage = (event) => this.#hear(this.#restored(JSON.parse(event.data)));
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

  /** @param {any} message */
  #restored(message) {
    const whole =
      message.type === "patch" ? { ...patched(this.#latest, message), type: "update" } : message;
    if (whole.type === "update")
      this.#latest = { ...whole, events: null, legal: null, acted: null };
    return whole;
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
