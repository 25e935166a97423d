import { wake } from "./frames.js";

const WEBTRANSPORT_TIMEOUT_MS = 2000;
const SILENCE_MS = 3000;
/** Few, since a hidden tab that hears nothing sends only once a second. */
const LEAST_UNANSWERED = 3;
/** A client that ticks sends far more often, and so does one in a hidden tab. */
const STALL_MS = 1500;
const REDIAL_MS = 1000;
const LINGER_MS = 300;
const MOST_RECEIVED = 4096;
const MOST_UNSENT = 2;
const MOST_BUFFERED_BYTES = 128 * 1024;

/**
 * The link to one server. It opens a WebSocket, whose first message says where WebTransport is, and
 * keeps that socket only if WebTransport does not open. A channel that breaks is dialled again, and the
 * server then follows its player as it would to a new address.
 */
export class Link {
  isStream = true;
  /** Whether the very first dial has failed. */
  isUnreachable = false;
  arrivalMillis = 0;

  #url;
  #triesWebTransport;
  #channel = null;
  #socket = null;
  #dialledAt = -Infinity;
  #wasReached = false;
  #isClosed = false;
  #received = [];
  #unsent = [];
  #heard = 0;
  #unanswered = 0;
  #askedAt = 0;
  #sentAt = 0;

  constructor(url, triesWebTransport) {
    this.#url = new URL(url);
    this.#triesWebTransport = triesWebTransport && typeof WebTransport !== "undefined";
  }

  send(bytes) {
    const now = performance.now();
    // While the page itself was stalled, it could not have heard an answer.
    if (now - this.#sentAt > STALL_MS) this.#unanswered = 0;
    this.#sentAt = now;
    if (this.#channel && this.#unanswered++ === 0) this.#askedAt = now;
    // A stream recovers by itself, unless the network under it has changed.
    const timeout = this.isStream ? 2 * SILENCE_MS : SILENCE_MS;
    if (this.#channel && this.#unanswered > LEAST_UNANSWERED && now - this.#askedAt > timeout) {
      this.#triesWebTransport = false;
      this.#drop(this.#channel);
    }
    if (this.#channel) {
      this.#channel.send(bytes);
      return;
    }
    this.#unsent = [...this.#unsent, bytes].slice(-MOST_UNSENT);
    if (!this.#socket && now - this.#dialledAt >= REDIAL_MS) {
      this.#dialledAt = now;
      this.#dial();
    }
  }

  /** The next datagram or null. It sets arrivalMillis. */
  receive() {
    const next = this.#received.shift();
    this.arrivalMillis = next?.at ?? 0;
    return next?.bytes ?? null;
  }

  close() {
    this.#isClosed = true;
    this.#socket?.close();
    const channel = this.#channel;
    // Closing WebTransport throws away the goodbyes that have not left yet.
    setTimeout(() => channel?.close(), LINGER_MS);
  }

  #dial() {
    let socket;
    try {
      socket = new WebSocket(this.#url.href.replace(/^http/, "ws"));
    } catch {
      this.isUnreachable = true; // as ws: is from a page on https
      return;
    }
    const channel = {
      send: (bytes) => socket.bufferedAmount < MOST_BUFFERED_BYTES && socket.send(bytes),
      close: () => socket.close(),
    };
    this.#socket = socket;
    socket.binaryType = "arraybuffer";
    socket.onclose = () => {
      if (this.#socket === socket) this.#socket = null;
      this.isUnreachable = !this.#wasReached;
      this.#drop(channel);
    };
    socket.onmessage = async ({ data }) => {
      if (typeof data !== "string") {
        this.#onDatagram(new Int8Array(data));
        return;
      }
      this.#wasReached = true;
      const datagrams = data && this.#triesWebTransport ? await this.#openWebTransport(data) : null;
      if (this.#socket === socket) this.#socket = null;
      if (datagrams) socket.close();
      if (datagrams || socket.readyState === WebSocket.OPEN) this.#use(datagrams ?? channel, !datagrams);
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
      const late = new Promise((_, fail) => setTimeout(fail, WEBTRANSPORT_TIMEOUT_MS));
      await Promise.race([session.ready, late]);
      const { datagrams } = session;
      // A tick's packets come together, and by default a browser keeps only a few.
      datagrams.incomingHighWaterMark = datagrams.outgoingHighWaterMark = 256;
      const writer = (datagrams.createWritable?.() ?? datagrams.writable).getWriter();
      const channel = {
        send: (bytes) => writer.desiredSize > -256 && writer.write(bytes).catch(() => {}),
        close: () => closeQuietly(session),
      };
      this.#read(datagrams.readable.getReader()).catch(() => {});
      const heardBefore = this.#heard;
      ended.then(() => {
        if (this.#heard === heardBefore) this.#triesWebTransport = false;
        this.#drop(channel);
      });
      return channel;
    } catch {
      closeQuietly(session);
      return null;
    }
  }

  async #read(reader) {
    for (let next; !(next = await reader.read()).done; ) {
      this.#onDatagram(new Int8Array(next.value));
    }
  }

  #onDatagram(bytes) {
    this.#unanswered = 0;
    this.#heard++;
    if (this.#received.length < MOST_RECEIVED) this.#received.push({ bytes, at: performance.now() });
    // Outside the reader's loop, which a game's exception must not end.
    queueMicrotask(wake);
  }

  #use(channel, isStream) {
    if (this.#isClosed) {
      channel.close();
      return;
    }
    this.#channel = channel;
    this.isStream = isStream;
    this.#unanswered = 0;
    this.#unsent.splice(0).forEach((bytes) => channel.send(bytes));
  }

  #drop(channel) {
    if (this.#channel === channel) this.#channel = null;
    channel.close();
  }
}

function closeQuietly(session) {
  try {
    session?.close();
  } catch {
    // Some browsers throw while it is still connecting.
  }
}
