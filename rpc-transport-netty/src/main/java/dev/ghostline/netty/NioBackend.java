package dev.ghostline.netty;

import io.netty.channel.IoHandlerFactory;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioDatagramChannel;
import java.io.IOException;
import java.nio.channels.DatagramChannel;

/** The JDK's sockets, which work everywhere. */
final class NioBackend implements Backend {
  @Override
  public IoHandlerFactory handlerFactory() {
    return NioIoHandler.newFactory();
  }

  @Override
  public RawSocket open() throws IOException {
    // Netty makes it non-blocking, and the JDK closes only a blocking channel on an interrupt.
    DatagramChannel socket = DatagramChannel.open();
    // The JDK keeps a closed socket until its selector's next pass.
    return new RawSocket(
        new NioDatagramChannel(socket),
        socket::send,
        socket::receive,
        socket,
        socket::isRegistered);
  }

  @Override
  public String toString() {
    return "NIO";
  }
}
