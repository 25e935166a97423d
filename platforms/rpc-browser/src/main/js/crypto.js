// WebCrypto answers only later, and is missing from pages on plain HTTP. These answer at once.
import { gcm } from "@noble/ciphers/aes.js";
import { x25519 } from "@noble/curves/ed25519.js";
import { hmac as keyed } from "@noble/hashes/hmac.js";
import { sha256 as hash } from "@noble/hashes/sha2.js";

const unsigned = (bytes) => new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length);
const signed = (bytes) => new Int8Array(bytes.buffer, bytes.byteOffset, bytes.length);

/** Java's bytes are signed. */
const forJava = (operation) => (...inputs) => signed(operation(...inputs.map(unsigned)));

/** The library throws for a forged packet or a key of small order. */
const orNull = (operation) => (...inputs) => {
  try {
    return operation(...inputs);
  } catch {
    return null;
  }
};

export const sha256 = forJava((data) => hash(data));
export const hmac = forJava((key, data) => keyed(hash, key, data));
export const agree = orNull(forJava((secret, peer) => x25519.getSharedSecret(secret, peer)));
export const seal = forJava((key, iv, header, plain) => gcm(key, iv, header).encrypt(plain));
export const open = orNull(forJava((key, iv, header, sealed) => gcm(key, iv, header).decrypt(sealed)));
