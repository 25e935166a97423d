package dev.ghostline.lobby;

import dev.ghostline.fleet.LobbyService;
import dev.ghostline.fleet.RedisProvider;
import dev.ghostline.sessions.internal.Authority;
import dev.ghostline.sessions.internal.CertificatePin;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** Runs the service until its thread is interrupted or the process ends. */
@Command(
    name = "lobby",
    description = "The meeting point of games that players host. It needs no settings.",
    sortOptions = false,
    footer = {
      "",
      "Secrets come from the environment, which other users cannot list:",
      "  " + LobbyMain.RELAY_SECRET + "   coturn's static-auth-secret, for --relay",
      "  " + LobbyMain.REDIS + "          redis://... to share the work with other services"
    })
final class LobbyMain implements Callable<Integer> {
  static final String RELAY_SECRET = "GHOSTLINE_RELAY_SECRET";
  static final String REDIS = "GHOSTLINE_REDIS";

  private static final int STUN_PORT = 3478;

  @SuppressWarnings("NullAway.Init") // Picocli sets it.
  @Spec
  CommandSpec command;

  @Option(
      names = "--port",
      description = "TCP for HTTPS, and UDP for STUN. Default: ${DEFAULT-VALUE}.")
  int port = 8443;

  @Option(
      names = "--bind",
      paramLabel = "ADDRESS",
      description = "Listens at this IP address alone.")
  @Nullable InetAddress bind;

  @Option(
      names = "--host",
      paramLabel = "NAME",
      description = "What players reach it by, for the URL. Default: this machine's address.")
  @Nullable String host;

  @Option(
      names = "--certificate",
      paramLabel = "FILE",
      description =
          "The certificate and its issuers, in PEM. Without --key, one is made here if there is no"
              + " such file. Default: ${DEFAULT-VALUE}.")
  Path certificate = Path.of("lobby.pem");

  @Option(
      names = "--key",
      paramLabel = "FILE",
      description = "Its key, if that is in another file.")
  @Nullable Path key;

  @Option(
      names = "--relay",
      paramLabel = "HOST[:PORT]",
      description = "A TURN server, such as coturn.")
  @Nullable String relay;

  @Option(
      names = "--stun",
      paramLabel = "HOST[:PORT]",
      description = "Sends players to this STUN server, and answers none here.")
  @Nullable String stun;

  @Option(
      names = "--behind-proxy",
      paramLabel = "NETWORK",
      split = ",",
      description = "Speaks plain HTTP, for proxies at these addresses that end TLS.")
  List<String> proxies = List.of();

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Shows this text.")
  boolean help;

  private final Map<String, String> environment;

  private LobbyMain(Map<String, String> environment) {
    this.environment = environment;
  }

  static CommandLine commandLine(Map<String, String> environment) {
    return new CommandLine(new LobbyMain(environment))
        .setExpandAtFiles(false)
        .setExecutionExceptionHandler(
            (error, line, parsed) -> {
              line.getErr()
                  .println("lobby: " + (error.getMessage() == null ? error : error.getMessage()));
              return 1;
            });
  }

  /** Takes the options that {@code --help} lists. */
  public static void main(String[] args) throws IOException {
    // Or the JDK's server delays each answer.
    System.setProperty("sun.net.httpserver.nodelay", "true");
    // Each host keeps a connection, and past the default of 200 would pay for TLS every time.
    System.setProperty("sun.net.httpserver.maxIdleConnections", "4096");
    if (System.getenv(REDIS) == null) {
      // That server also looks up the name of each TLS client, which can take longer than a request
      // may.
      Path noHosts = Files.createTempFile("lobby-hosts", "");
      noHosts.toFile().deleteOnExit();
      System.setProperty("jdk.net.hosts.file", noHosts.toString());
    }
    System.exit(commandLine(System.getenv()).execute(args));
  }

  @Override
  public Integer call() throws GeneralSecurityException, IOException {
    if (port < 0 || port > 0xFFFF) {
      throw misuse("--port is 0 to 65535, not " + port);
    }
    LobbyService.Builder builder = LobbyService.builder();
    addServers(builder);
    String pin = secure(builder);
    try (RedisProvider redis = openRedis();
        LobbyService service =
            (redis == null ? builder.hostedGames() : builder.hostedGames(redis))
                .listen(new InetSocketAddress(bind, port))) {
      announce(service.localAddress().getPort(), pin);
      new CountDownLatch(1).await();
    } catch (InterruptedException stopped) {
      Thread.currentThread().interrupt();
    }
    return 0;
  }

  private void addServers(LobbyService.Builder builder) {
    if (relay != null) {
      String secret = environment.get(RELAY_SECRET);
      if (secret == null) {
        throw misuse("--relay needs coturn's static-auth-secret in " + RELAY_SECRET);
      }
      builder.relay(serverOf("--relay", relay), secret.strip());
    }
    if (stun != null) {
      builder.stunServer(serverOf("--stun", stun));
    }
  }

  /** Returns what the URL ends in. */
  private String secure(LobbyService.Builder builder) throws GeneralSecurityException, IOException {
    if (!proxies.isEmpty()) {
      if (stun == null) {
        throw misuse(
            "No STUN passes an HTTP proxy, so --behind-proxy needs --stun, such as the relay");
      }
      builder.behindTlsProxy().trustedProxies(proxies.toArray(new String[0]));
      return "";
    }
    if (key == null && Files.notExists(certificate)) {
      TlsIdentity.create(certificate);
      out().println("Made " + certificate.toAbsolutePath() + ". Keep it, or the URL changes.");
    }
    TlsIdentity identity = TlsIdentity.load(certificate, key == null ? certificate : key);
    builder.tls(identity.toContext());
    return identity.isSelfSigned() ? "#" + CertificatePin.fragmentOf(identity.chain().get(0)) : "";
  }

  private @Nullable RedisProvider openRedis() {
    String address = environment.get(REDIS);
    try {
      return address == null ? null : RedisProvider.builder(new URI(address.strip())).build();
    } catch (URISyntaxException mayQuoteAPassword) {
      throw misuse(REDIS + " is no address: " + mayQuoteAPassword.getReason());
    }
  }

  private void announce(int boundPort, String pin) throws SocketException {
    PrintWriter out = out();
    if (proxies.isEmpty()) {
      String name = host != null ? host : ownAddress().getHostAddress().replaceAll("%.*", "");
      String authority = name.contains(":") && !name.startsWith("[") ? "[" + name + "]" : name;
      out.println("URL: https://" + authority + ":" + boundPort + "/" + pin);
      out.println("Players must reach that port on TCP" + (stun == null ? " and UDP." : "."));
      if (host == null && pin.isEmpty()) {
        out.println("Put the certificate's name in place of the address, or give it with --host.");
      } else if (host == null && ownAddress().isSiteLocalAddress()) {
        out.println(
            "That address is private. For players elsewhere, put the public one in its place.");
      }
    } else {
      out.println("Listening for the proxy on TCP port " + boundPort + ".");
    }
    if (relay == null) {
      out.println(
          "There is no --relay, so players whose routers allow no direct path cannot join.");
    }
    out.flush();
  }

  /** The one that the most players could reach. */
  private InetAddress ownAddress() throws SocketException {
    if (bind != null && !bind.isAnyLocalAddress()) {
      return bind;
    }
    return NetworkInterface.networkInterfaces()
        .flatMap(NetworkInterface::inetAddresses)
        .filter(each -> !each.isLoopbackAddress() && !each.isLinkLocalAddress())
        .min(
            Comparator.comparing((InetAddress each) -> !(each instanceof Inet4Address))
                .thenComparing(InetAddress::isSiteLocalAddress))
        .orElse(InetAddress.getLoopbackAddress());
  }

  private InetSocketAddress serverOf(String option, String text) {
    Authority authority;
    try {
      URI uri = new URI("stun://" + text);
      authority =
          uri.getRawPath().isEmpty() && uri.getRawQuery() == null ? Authority.of(uri) : null;
    } catch (URISyntaxException e) {
      authority = null;
    }
    if (authority == null || authority.rawUserInfo() != null) {
      throw misuse(option + " is HOST or HOST:PORT, not '" + text + "'");
    }
    return InetSocketAddress.createUnresolved(
        authority.host(), authority.port() < 0 ? STUN_PORT : authority.port());
  }

  private PrintWriter out() {
    return command.commandLine().getOut();
  }

  private ParameterException misuse(String message) {
    return new ParameterException(command.commandLine(), message);
  }
}
