package dev.ghostline.fleet;

import com.nimbusds.jose.util.JSONObjectUtils;
import dev.ghostline.sessions.SessionException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.text.ParseException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Reads the sidecar's description of a GameServer. */
final class GameServerStatus {
  private GameServerStatus() {}

  /** Throws IOException while asking again may help. */
  static InetSocketAddress addressOf(String json, String portName) throws IOException {
    Map<String, Object> gameServer;
    try {
      gameServer = JSONObjectUtils.parse(json);
    } catch (ParseException e) {
      throw new IOException("/gameserver is no JSON object", e);
    }
    if (!(gameServer.get("status") instanceof Map<?, ?> status
        && status.get("address") instanceof String host
        && !host.isEmpty()
        && status.get("ports") instanceof List<?> ports
        && !ports.isEmpty())) {
      throw new IOException("the GameServer has no address yet");
    }
    List<Object> names = new ArrayList<>();
    for (Object each : ports) {
      if (each instanceof Map<?, ?> port && port.get("port") instanceof Number number) {
        if (portName.equals(port.get("name"))) {
          return InetSocketAddress.createUnresolved(host, number.intValue());
        }
        names.add(port.get("name"));
      }
    }
    throw new SessionException(
        SessionException.Kind.INVALID,
        "The GameServer has no port named " + portName + ", only " + names);
  }
}
