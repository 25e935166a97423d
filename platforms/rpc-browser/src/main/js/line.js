import { wake } from "./frames.js";

const WEBTRANSPORT_PATIENCE_MS = 2000;
const SILENCE_MS = 3000;
const LEAST_UNANSWERED = 8;
const REDIAL_MS = 1000;
const LINGER_MS = 300;
const MOST_WAITING = 4096;
const MOST_EARLY = 2;
const MOST_UNSENT_BYTES = 128 * 1024;

/**
 * The way to one server. It opens a WebSocket, whose first message says where WebTransport is, and
 * keeps that socket only if WebTransport does not open. A way that breaks is dialled again, and the
 * server then follows its player as it would to a new address.
 */
export class Line {
  isStream = true;
  /** Whether the very first dial has failed. */
  isUnreachable = false;
  arrivalMillis = 0;

  #url;
  #triesWebTransport;
  #way = null;
  #socket = null;
  #dialledAt = -Infinity;
  #wasReached = false;
  #isClosed = false;
  #waiting = [];
  #early = [];
  #unanswered = 0;
  #askedAt = 0;

  constructor(url, triesWebTransport) {
    this.#url = new URL(url);
    this.#triesWebTransport = triesWebTransport && typeof WebTransport !== "undefined";
  }

  send(bytes) {
    const now = performance.now();
    if (this.#way && this.#unanswered++ === 0) this.#askedAt = now;
    // A stream recovers by itself, unless the network under it has changed.
    const patience = this.isStream ? 2 * SILENCE_MS : SILENCE_MS;
    if (this.#way && this.#unanswered > LEAST_UNANSWERED && now - this.#askedAt > patience) {
      this.#triesWebTransport = false;
      this.#lose(this.#way);
    }
    if (this.#way) {
      this.#way.send(bytes);
      return;
    }
    this.#early = [...this.#early, bytes].slice(-MOST_EARLY);
    if (!this.#socket && now - this.#dialledAt >= REDIAL_MS) {
      this.#dialledAt = now;
      this.#dial();
    }
  }

  /** The next datagram or null. It sets arrivalMillis. */
  receive() {
    const next = this.#waiting.shift();
    this.arrivalMillis = next?.at ?? 0;
    return next?.bytes ?? null;
  }

  close() {
    this.#isClosed = true;
    this.#socket?.close();
    const way = this.#way;
    // Closing WebTransport throws away the goodbyes that have not left yet.
    setTimeout(() => way?.close(), LINGER_MS);
  }

  #dial() {
    let socket;
    try {
      socket = new WebSocket(this.#url.href.replace(/^http/, "ws"));
    } catch {
      this.isUnreachable = true; // as ws: is from a page on https
      return;
    }
    const way = {
      send: (bytes) => socket.bufferedAmount < MOST_UNSENT_BYTES && socket.send(bytes),
      close: () => socket.close(),
    };
    this.#socket = socket;
    socket.binaryType = "arraybuffer";
    socket.onclose = () => {
      if (this.#socket === socket) this.#socket = null;
      this.isUnreachable = !this.#wasReached;
      this.#lose(way);
    };
    socket.onmessage = async ({ data }) => {
      if (typeof data !== "string") {
        this.#take(new Int8Array(data));
        return;
      }
      this.#wasReached = true;
      const datagrams = data && this.#triesWebTransport ? await this.#openWebTransport(data) : null;
      if (this.#socket === socket) this.#socket = null;
      if (datagrams) socket.close();
      if (datagrams || socket.readyState === WebSocket.OPEN) this.#use(datagrams ?? way, !datagrams);
    };
  }

  /** Takes the server's offer, "PORT" or "PORT HASH". It returns null if that leads nowhere. */
  async #openWebTransport(offer) {
    let session;
    try {
      const [port, hash] = offer.split(" ");
      const value = hash && Uint8Array.from(atob(hash), (each) => each.charCodeAt(0));
      session = new WebTransport(`https://${this.#url.hostname}:${Number(port)}/ghostline/1`, {
        congestionControl: "low-latency",
        ...(value && { serverCertificateHashes: [{ algorithm: "sha-256", value }] }),
      });
      const ended = session.closed.catch(() => {});
      const late = new Promise((_, fail) => setTimeout(fail, WEBTRANSPORT_PATIENCE_MS));
      await Promise.race([session.ready, late]);
      const { datagrams } = session;
      // A tick's packets come together, and by default a browser keeps only a few.
      datagrams.incomingHighWaterMark = datagrams.outgoingHighWaterMark = 256;
      const writer = (datagrams.createWritable?.() ?? datagrams.writable).getWriter();
      const way = {
        send: (bytes) => writer.desiredSize > -256 && writer.write(bytes).catch(() => {}),
        close: () => closeQuietly(session),
      };
      this.#read(datagrams.readable.getReader()).catch(() => {});
      ended.then(() => this.#lose(way));
      return way;
    } catch {
      closeQuietly(session);
      return null;
    }
  }

  async #read(reader) {
    for (let next; !(next = await reader.read()).done; ) {
      this.#take(new Int8Array(next.value));
    }
  }

  #take(bytes) {
    this.#unanswered = 0;
    if (this.#waiting.length < MOST_WAITING) this.#waiting.push({ bytes, at: performance.now() });
    // Outside the reader's loop, which a game's exception must not end.
    queueMicrotask(wake);
  }

  #use(way, isStream) {
    if (this.#isClosed) {
      way.close();
      return;
    }
    this.#way = way;
    this.isStream = isStream;
    this.#unanswered = 0;
    this.#early.splice(0).forEach((bytes) => way.send(bytes));
  }

  #lose(way) {
    if (this.#way === way) this.#way = null;
    way.close();
  }
}

function closeQuietly(session) {
  try {
    session?.close();
  } catch {
    // Some browsers throw while it is still connecting.
  }
}
