package dev.ghostline.web.internal;

import java.util.Map;
import javax.net.ssl.KeyManagerFactory;
import org.jspecify.annotations.Nullable;

/**
 * What a listener was built with.
 *
 * @param files by their paths
 * @param advertisedQuicPort 0 if it is the one that is bound
 */
public record Settings(
    Map<String, PageFile> files,
    Origins origins,
    Proxies proxies,
    @Nullable KeyManagerFactory certificate,
    int quicPort,
    int advertisedQuicPort,
    int connections,
    int connectionsPerAddress,
    long framesPerSecondPerAddress) {
  /** As the port for QUIC: the one above TCP's. */
  public static final int NEXT_PORT = -1;
}
