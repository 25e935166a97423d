package dev.ghostline.tests.nat;

import dev.ghostline.NetServer;
import dev.ghostline.netty.NettyTransport;
import dev.ghostline.sessions.SessionSettings;
import dev.ghostline.sessions.Sessions;
import dev.ghostline.sessions.http.InternetProvider;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** For the script "nat": URL FOLDER NAME... It hosts a game for each name, until it is stopped. */
public final class RealHost {
  static final int TICKS_PER_SECOND = 30;

  /** A dozen JVMs start at once, on what may be two cores. */
  static final Duration PATIENCE = Duration.ofSeconds(60);

  private RealHost() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    List<NetServer> servers = new ArrayList<>();
    for (String name : List.of(args).subList(2, args.length)) {
      InternetProvider.Builder provider = InternetProvider.builder(URI.create(args[0]));
      if (name.equals("hidden")) {
        provider.relayOnly();
      }
      Sessions sessions =
          Sessions.builder(Rally.SCHEMA).provider(provider.build()).timeout(PATIENCE).build();
      NetServer server =
          NetServer.builder(Rally.SCHEMA).listen(NettyTransport.bind(7777 + servers.size()));
      Rally.hostOn(server);
      server.onJoin(player -> System.out.println(name + " sees " + player.remoteAddress()));
      String code = sessions.await(sessions.create(server, SessionSettings.of("rally", 8))).code();
      Files.writeString(Path.of(args[1], "code-" + name), code);
      servers.add(server);
    }
    servers.get(0).run(TICKS_PER_SECOND, () -> servers.stream().skip(1).forEach(NetServer::tick));
  }
}
