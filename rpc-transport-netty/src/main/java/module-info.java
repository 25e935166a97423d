/** Moves datagrams over UDP with Netty; the one dependency of a game. */
module dev.ghostline.netty {
  requires transitive dev.ghostline;
  requires io.netty.buffer;
  requires io.netty.common;
  requires io.netty.transport;
  requires org.slf4j;
  requires static io.netty.transport.classes.epoll;
  requires static io.netty.transport.unix.common;

  exports dev.ghostline.netty;
}
