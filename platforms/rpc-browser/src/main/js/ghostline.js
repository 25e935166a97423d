// What a page imports. Java reaches the rest through the class Js.
import * as crypto from "./crypto.js";
import { everyFrame } from "./frames.js";
import { Link } from "./link.js";
import { load } from "./org/teavm/backend/wasm/wasm-gc-module-runtime.js"; // The build unpacks it.

globalThis.__ghostline = { ...crypto, everyFrame, Link, request };

/** A module that declares one struct, which only Wasm GC has. */
const GC_PROBE = Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0, 1, 3, 1, 95, 0);

/** Loads a game and runs its main method. It rejects with an Error whose message names the cause. */
export async function start(wasmUrl, args = []) {
  if (!globalThis.WebAssembly?.validate(GC_PROBE)) {
    throw new Error("This browser has no WebAssembly GC, which the game needs. Try a newer one.");
  }
  const game = await load(String(wasmUrl)).catch((cause) => {
    throw new Error(`${wasmUrl} did not load: ${cause.message}`, { cause });
  });
  game.exports.main(args);
}

/** Asks the lobby service. Status 0 stands for no answer. A redirect could take the token elsewhere. */
function request(method, url, token, onAnswer) {
  const headers = { Authorization: `Bearer ${token}` };
  fetch(url, { method, headers, redirect: "error", credentials: "omit", cache: "no-store" })
    .then(async (response) => [response.status, await response.text()])
    .catch((error) => [0, String(error)])
    .then(([status, body]) => onAnswer(status, body));
}
