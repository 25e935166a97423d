package dev.ghostline.inspector;

import dev.ghostline.Networked;
import dev.ghostline.PlayerController;
import dev.ghostline.spi.NetType;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import org.jspecify.annotations.Nullable;

/** What things are called in snapshots and on the page. */
@SuppressWarnings("deprecation") // It tells a generated subclass by its name.
final class Names {
  private static final int MOST_CHARS = 200;

  private Names() {}

  /** The game's class, rather than the generated subclass. */
  static String ofClass(Class<?> type) {
    return (type.getName().contains(NetType.SUFFIX) ? type.getSuperclass() : type).getSimpleName();
  }

  /** As in {@code Weapon#12}, whatever the game has made of {@code toString}. */
  static String plain(String className, long id) {
    return id == 0 ? className : className + "#" + id;
  }

  static String plain(Networked object) {
    return plain(ofClass(object.getClass()), object.netId());
  }

  /** Its {@code toString}, which the game may have given a player's text, or a fault. */
  static String of(Networked object) {
    try {
      return cut(object.toString());
    } catch (RuntimeException e) {
      return plain(object);
    }
  }

  /** Its class and id, and its {@code toString} if that lacks them. */
  static String full(Networked object) {
    String plain = plain(object);
    String name = of(object);
    return name.contains(plain) ? name : plain + " " + name;
  }

  /** An id for the page; empty for none. */
  static String ofId(long id) {
    return id == 0 ? "" : Long.toString(id);
  }

  /** As in {@code Ann (#3)}. The id tells apart players who were given one name. */
  static String ofPlayer(PlayerController player, @Nullable String given) {
    return given == null ? plain(player) : cut(given) + " (#" + player.netId() + ")";
  }

  static String ofAddress(@Nullable SocketAddress address) {
    if (address instanceof InetSocketAddress inet) {
      String host = inet.getHostString();
      return (host.contains(":") ? "[" + host + "]" : host) + ":" + inet.getPort();
    }
    return address == null ? "" : address.toString();
  }

  private static String cut(String text) {
    return text.codePointCount(0, text.length()) <= MOST_CHARS
        ? text
        : text.substring(0, text.offsetByCodePoints(0, MOST_CHARS)) + "…";
  }
}
