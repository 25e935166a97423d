/**
 * Key agreement and sealing: Noise_NX_25519_AESGCM_SHA256, as revision 34 of the Noise
 * specification has it, on the JDK's primitives.
 *
 * <pre>
 * -&gt; e              e (32) | payload, readable by anyone
 * &lt;- e, ee, s, es   e (32) | sealed s (32 + 16) | sealed payload (n + 16)
 * </pre>
 */
@NullMarked
package dev.ghostline.internal.crypto;

import org.jspecify.annotations.NullMarked;
