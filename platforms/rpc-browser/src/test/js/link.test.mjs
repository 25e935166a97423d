// Drives a Link with fake sockets, on a clock of its own.
import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { everyFrame } from "../../main/js/frames.js";
import { Link } from "../../main/js/link.js";

const PING_MS = 90;
let now;
let sockets;
let sessions;

Object.defineProperty(globalThis, "performance", { value: { now: () => now } });

globalThis.WebSocket = class {
  static OPEN = 1;
  readyState = 1;
  bufferedAmount = 0;
  constructor() {
    sockets.push(this);
  }
  send() {}
  close() {
    this.readyState = 3;
  }
};

globalThis.WebTransport = class {
  ready = Promise.resolve();
  closed = new Promise((resolve) => (this.close = resolve));
  datagrams = {
    readable: new ReadableStream({ start: (incoming) => (this.incoming = incoming) }),
    writable: new WritableStream(),
  };
  constructor() {
    sessions.push(this);
  }
};

const settle = () => new Promise(setImmediate);

function ping(link, times) {
  for (let i = 0; i < times; i++, now += PING_MS) link.send(new Int8Array(1));
}

/** Pings until the link has a new socket, on which the server then offers WebTransport. */
async function connect(link) {
  const before = sockets.length;
  ping(link, 12);
  assert.equal(sockets.length, before + 1);
  await sockets.at(-1).onmessage({ data: "7778" });
  return link;
}

async function answer() {
  sessions.at(-1).incoming.enqueue(new Uint8Array(1));
  await settle();
}

const open = () => connect(new Link("http://game.test/ghostline/1", true));

beforeEach(() => ([now, sockets, sessions] = [0, [], []]));

test("silence leads back to a WebSocket", async () => {
  const link = await open();
  await answer();
  ping(link, 30);
  assert.equal(link.isStream, false);
  assert.equal((await connect(link)).isStream, true);
});

test("a stall of the page's own is no silence", async () => {
  const link = await open();
  await answer();
  ping(link, 1);
  now += 5000;
  for (let i = 0; i < 20; i++) link.send(new Int8Array(1));
  assert.equal(sockets.length, 1);
});

test("a session that ends before any answer is not tried again", async () => {
  const link = await open();
  sessions[0].close();
  await settle();
  assert.equal((await connect(link)).isStream, true);
});

test("one that has worked is", async () => {
  const link = await open();
  await answer();
  sessions[0].close();
  await settle();
  assert.equal((await connect(link)).isStream, false);
});

test("a hidden tab, which sends once a second, goes back to a WebSocket in time", async () => {
  const link = await open();
  await answer();
  for (let second = 0; second < 6; second++, now += 1000) link.send(new Int8Array(1));
  assert.equal(sockets.length, 2);
});

test("a hidden tab that gets no packets still ticks each second", (context) => {
  // Chromium runs its timers once a second, and once a minute if timers have set them five deep.
  const tasks = [];
  let depth = 0;
  const timer = (run) => tasks.push({ run, depth: depth + 1, at: now + (depth < 5 ? 1000 : 60_000) });
  const interval = (run) => timer(() => (run(), interval(run)));
  context.mock.method(globalThis, "setTimeout", timer);
  context.mock.method(globalThis, "setInterval", interval);
  Object.assign(globalThis, { document: { hidden: true }, requestAnimationFrame() {} });
  globalThis.navigator ??= {};
  globalThis.MessageChannel = class {
    port1 = { close: () => (this.port1.onmessage = null) };
    port2 = { postMessage: () => tasks.push({ run: () => this.port1.onmessage?.(), depth: 0, at: now }) };
  };

  let ticks = 0;
  everyFrame(() => ++ticks < 30);
  while (tasks.length > 0 && now < 100_000) {
    const next = tasks.shift();
    [now, depth] = [next.at, next.depth];
    next.run();
  }
  assert.deepEqual([ticks, now, tasks], [30, 30_000, []]);
});

test("a page that does not tick keeps a bounded number of datagrams", async () => {
  const link = await open();
  for (let i = 0; i < 5000; i++) sockets[0].onmessage({ data: new ArrayBuffer(1) });
  let kept = 0;
  while (link.receive()) kept++;
  assert.equal(kept, 4096);
});
