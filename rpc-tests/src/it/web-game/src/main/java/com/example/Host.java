package com.example;

import dev.ghostline.NetServer;
import dev.ghostline.netty.NettyTransport;
import dev.ghostline.web.WebListener;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;

/** Serves the match and its page, on free ports of loopback. */
public class Host {
  public static void main(String[] args) {
    InetSocketAddress free = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
    WebListener.Builder site = WebListener.builder();
    for (String name : List.of("index.html", "ghostline.js", "game.wasm")) {
      site.file(name, Host.class.getResource("/page/" + name));
    }
    WebListener listener = site.bind(free);
    NetServer server = NetServer.builder(Duel.SCHEMA).listen(NettyTransport.bind(free));
    server.alsoListen(listener);
    server.world().spawnLocal(Duel.class);
    System.out.println("Open http://127.0.0.1:" + listener.localAddress().getPort() + "/");
    server.run(30);
  }
}
