package dev.ghostline.browser.internal.js;

import org.jspecify.annotations.Nullable;
import org.teavm.jso.JSObject;
import org.teavm.jso.JSProperty;

/** The class of that name in {@code link.js}. */
public interface Link extends JSObject {
  void send(byte[] datagram);

  byte @Nullable [] receive();

  @JSProperty
  double getArrivalMillis();

  @JSProperty("isStream")
  boolean isStream();

  @JSProperty("isUnreachable")
  boolean isUnreachable();

  void close();
}
