package dev.ghostline.examples.blaster.view;

import static java.util.Objects.requireNonNull;

import com.badlogic.gdx.ApplicationAdapter;
import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.backends.lwjgl3.Lwjgl3Application;
import com.badlogic.gdx.backends.lwjgl3.Lwjgl3ApplicationConfiguration;
import com.badlogic.gdx.utils.GdxRuntimeException;
import dev.ghostline.NetClient;
import dev.ghostline.sessions.Session;
import dev.ghostline.sessions.Sessions;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The application: a menu, or a match. */
public final class Window extends ApplicationAdapter {
  private final Launch launch;
  private final Consumer<Window> start;
  private final Sessions sessions;
  private final Connector connector;
  private @Nullable Stage stage;
  private @Nullable Screen screen;

  private Window(Launch launch, Consumer<Window> start) {
    this.launch = launch;
    this.start = start;
    sessions = launch.sessions().get();
    connector = new Connector(launch, sessions);
  }

  /**
   * Opens the window, has {@code start} choose what it shows first, and returns once it is closed.
   */
  public static void open(Launch launch, Consumer<Window> start) {
    Lwjgl3ApplicationConfiguration config = new Lwjgl3ApplicationConfiguration();
    config.setTitle("Blaster");
    config.setWindowedMode(1280, 720);
    config.setBackBufferConfig(8, 8, 8, 8, 24, 0, 0);
    config.setForegroundFPS(144);
    config.setPauseWhenMinimized(false);
    Window window = new Window(launch, start);
    try {
      new Lwjgl3Application(window, config);
    } catch (GdxRuntimeException error) {
      if (window.stage != null) {
        throw error;
      }
      throw new IllegalStateException(
          "Cannot open a window ("
              + error.getMessage()
              + "). The server and bots commands need none.",
          error);
    } finally {
      window.connector.close();
      window.sessions.close();
    }
  }

  /** Shows the menu, and why, if there is a reason. */
  public void showMenu(String reason) {
    connector.close();
    show(new MenuScreen(this, stage(), sessions, launch, reason));
  }

  /** Hosts a game and enters it. */
  public void host(int bots) {
    play(client -> connector.host(bots, client));
  }

  /** Enters the game at an address. */
  public void join(InetSocketAddress address) {
    play(client -> connector.join(address, client));
  }

  /** Enters the game with a code. */
  public void join(String code) {
    play(client -> connector.join(code, client));
  }

  /** Enters the first game that a search finds. */
  public void joinAny() {
    play(connector::joinAny);
  }

  /** Plays a recording. */
  public void replay(Path file) {
    show(new ReplayScreen(this, stage(), file));
  }

  void join(Session session) {
    play(client -> connector.join(session, client));
  }

  private void play(Function<NetClient.Builder, CompletableFuture<NetClient>> connect) {
    show(new MatchScreen(this, stage(), connector, connect));
  }

  private void show(Screen next) {
    if (screen != null) {
      screen.close();
    }
    screen = next;
    Gdx.input.setInputProcessor(next.input());
  }

  private Stage stage() {
    return requireNonNull(stage);
  }

  @Override
  public void create() {
    stage = new Stage(new Boxes(), new Canvas(), new Sounds());
    start.accept(this);
  }

  @Override
  public void render() {
    sessions.poll();
    requireNonNull(screen).render(Math.min(0.1f, Gdx.graphics.getDeltaTime()));
  }

  @Override
  public void dispose() {
    requireNonNull(screen).close();
    stage().dispose();
  }
}
