package dev.ghostline.behaviour;

import dev.ghostline.net.Transport;
import java.net.SocketAddress;

/** A transport that passes everything on, for a test to override a part of. */
class Relay implements Transport {
  private final Transport real;

  Relay(Transport real) {
    this.real = real;
  }

  @Override
  public void start(Runnable heartbeat) {
    real.start(heartbeat);
  }

  @Override
  public SocketAddress localAddress() {
    return real.localAddress();
  }

  @Override
  public long nanoTime() {
    return real.nanoTime();
  }

  @Override
  public void poll(Receiver receiver) {
    real.poll(receiver);
  }

  @Override
  public void send(byte[] data, int length, SocketAddress recipient) {
    real.send(data, length, recipient);
  }

  @Override
  public void flush() {
    real.flush();
  }

  @Override
  public void idle(long nanos) {
    real.idle(nanos);
  }

  @Override
  public void close() {
    real.close();
  }
}
