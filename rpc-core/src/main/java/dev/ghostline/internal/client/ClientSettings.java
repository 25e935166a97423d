package dev.ghostline.internal.client;

import dev.ghostline.internal.schema.TypeTable;
import dev.ghostline.net.Limits;
import dev.ghostline.net.ServerIdentity;
import org.jspecify.annotations.Nullable;

/** How a client was built. */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and copied by the builder.
public record ClientSettings(
    TypeTable types,
    Limits limits,
    boolean plaintext,
    @Nullable ServerIdentity pin,
    byte[] login,
    byte[] rejoinToken,
    boolean inputsEveryTick) {}
