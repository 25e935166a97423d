package dev.ghostline.netty;

import io.netty.channel.IoHandlerFactory;
import io.netty.channel.epoll.Epoll;
import io.netty.channel.epoll.EpollDatagramChannel;
import io.netty.channel.epoll.EpollIoHandler;
import io.netty.channel.unix.DatagramSocketAddress;
import io.netty.channel.unix.Socket;
import java.net.InetSocketAddress;
import java.nio.Buffer;

/** Linux's epoll. Only this class names that optional dependency, and fails to link without it. */
final class EpollBackend implements Backend {
  static boolean opens() {
    if (!Epoll.isAvailable()) {
      return false;
    }
    // A sandbox may let the library load and still refuse its calls.
    new EpollDatagramChannel().unsafe().closeForcibly();
    return true;
  }

  @Override
  public IoHandlerFactory handlerFactory() {
    return EpollIoHandler.newFactory();
  }

  @Override
  public RawSocket open() {
    EpollDatagramChannel channel = new EpollDatagramChannel();
    Socket socket = (Socket) channel.fd();
    return new RawSocket(
        channel,
        (datagram, recipient) -> {
          // Netty closes its channels by itself if the event loop dies.
          if (socket.isOpen()) {
            socket.sendTo(
                datagram, 0, datagram.limit(), recipient.getAddress(), recipient.getPort());
          }
        },
        datagram -> {
          DatagramSocketAddress from =
              socket.isOpen() ? socket.recvFrom(datagram, 0, datagram.limit()) : null;
          if (from == null) {
            return null;
          }
          ((Buffer) datagram).position(from.receivedAmount()); // Android 8 has it only on Buffer.
          return new InetSocketAddress(from.getAddress(), from.getPort());
        },
        socket::close,
        () -> false);
  }

  @Override
  public String toString() {
    return "epoll";
  }
}
