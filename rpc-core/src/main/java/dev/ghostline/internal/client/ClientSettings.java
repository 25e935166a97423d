package dev.ghostline.internal.client;

import dev.ghostline.internal.schema.TypeTable;
import dev.ghostline.net.Limits;

/** How a client was built. */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and copied by the builder.
public record ClientSettings(
    TypeTable types,
    Limits limits,
    boolean plaintext,
    byte[] login,
    byte[] rejoinToken,
    boolean inputsEveryTick) {}
