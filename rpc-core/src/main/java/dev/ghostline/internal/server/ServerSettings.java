package dev.ghostline.internal.server;

import dev.ghostline.internal.schema.BuildCatalog;
import dev.ghostline.internal.schema.TypeTable;
import dev.ghostline.net.Limits;
import dev.ghostline.net.ServerKey;
import dev.ghostline.spi.NetType;
import org.jspecify.annotations.Nullable;

/**
 * How a server was built.
 *
 * @param key null for plaintext
 * @param fullRateDistance infinite if all actors go at the full rate
 * @param rejoinGrace in nanoseconds; 0 for none
 */
public record ServerSettings(
    TypeTable types,
    BuildCatalog builds,
    NetType<?> controller,
    Limits limits,
    @Nullable ServerKey key,
    long rejoinGrace,
    double cullDistance,
    double fullRateDistance,
    boolean relevantWithoutPosition,
    boolean checksDormancy,
    boolean offloadsSending) {}
