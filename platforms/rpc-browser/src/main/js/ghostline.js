// What a page imports. Java reaches the rest through the class Js.
import * as crypto from "./crypto.js";
import { everyFrame } from "./frames.js";
import { Line } from "./line.js";
import { load } from "./org/teavm/backend/wasm/wasm-gc-module-runtime.js"; // The build unpacks it.

globalThis.ghostline = { ...crypto, everyFrame, Line, request };

/** Loads a game and runs its main method. It rejects if the browser cannot run Wasm GC. */
export async function start(wasmUrl, args = []) {
  const game = await load(String(wasmUrl));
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
