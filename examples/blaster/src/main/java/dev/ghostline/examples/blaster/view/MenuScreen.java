package dev.ghostline.examples.blaster.view;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.Input.Keys;
import com.badlogic.gdx.InputAdapter;
import com.badlogic.gdx.InputProcessor;
import com.badlogic.gdx.utils.Align;
import dev.ghostline.examples.blaster.hosting.BlasterServer;
import dev.ghostline.examples.blaster.level.Level;
import dev.ghostline.sessions.Session;
import dev.ghostline.sessions.SessionQuery;
import dev.ghostline.sessions.Sessions;
import java.util.ArrayList;
import java.util.List;

/** Hosts a game, or joins one of those that it keeps searching for. */
final class MenuScreen extends InputAdapter implements Screen {
  private static final int BOTS_TO_PLAY_AGAINST = 7;
  private static final int MOST_GAMES = 5;
  private static final float SECONDS_BETWEEN_SEARCHES = 2;
  private static final float TOP = 440;
  private static final float ROW = 46;
  private static final float WIDTH = 560;

  private record Entry(String title, String detail, Runnable action) {}

  private final Window window;
  private final Stage stage;
  private final Sessions sessions;
  private final Launch launch;
  private final String reason;
  private final Lens lens = new Lens();
  private List<Entry> entries = List.of();
  private String status = "Looking for games...";
  private int chosen;
  private float untilSearch;
  private float orbit;

  MenuScreen(Window window, Stage stage, Sessions sessions, Launch launch, String reason) {
    this.window = window;
    this.stage = stage;
    this.sessions = sessions;
    this.launch = launch;
    this.reason = reason;
    list(List.of());
  }

  private void list(List<Session> games) {
    int bots = launch.bots() > 0 ? launch.bots() : BOTS_TO_PLAY_AGAINST;
    List<Entry> all = new ArrayList<>();
    all.add(new Entry("Play against bots", bots + " bots", () -> window.host(bots)));
    all.add(new Entry("Host a game", "waits in a lobby", () -> window.host(0)));
    for (Session game : games) {
      String ping = game.ping() == null ? "" : ", " + game.ping().toMillis() + " ms";
      String name = game.settings().attributes().getOrDefault(BlasterServer.NAME, "");
      all.add(
          new Entry(
              "Join " + (BlasterServer.isName(name) ? name : "a game"),
              game.players()
                  + "/"
                  + game.settings().slots()
                  + (game.started() ? ", under way" : ", in the lobby")
                  + ping,
              () -> window.join(game)));
    }
    entries = all;
    chosen = Math.min(chosen, all.size() - 1);
  }

  private void search() {
    untilSearch = Float.POSITIVE_INFINITY;
    var unused =
        sessions
            .find(SessionQuery.of(BlasterServer.MATCH_TYPE).withLimit(MOST_GAMES))
            .whenComplete(
                (page, error) -> {
                  untilSearch = SECONDS_BETWEEN_SEARCHES;
                  list(error == null ? page.sessions() : List.of());
                  status =
                      error != null
                          ? String.valueOf(error.getMessage())
                          : page.sessions().isEmpty() ? "No game found yet" : "";
                });
  }

  @Override
  public void render(float seconds) {
    untilSearch -= seconds;
    if (untilSearch <= 0) {
      search();
    }
    orbit += 0.05f * seconds;
    lens.orbit(orbit);
    stage.boxes().begin(lens);
    stage.boxes().level(Level.ARENA);

    Canvas canvas = stage.canvas();
    canvas.begin();
    float middle = canvas.width() / 2;
    canvas.rect(0, 0, canvas.width(), Canvas.HEIGHT, Palette.PANEL);
    canvas.text("BLASTER", middle, 580, 3, Palette.TEXT, Align.center);
    canvas.text("Playing as " + launch.name(), middle, 535, 1, Palette.DIM, Align.center);
    if (!reason.isEmpty()) {
      String line = canvas.fit(reason, canvas.width() - 80);
      float width = canvas.widthOf(line) + 32;
      canvas.rect(middle - width / 2, 479, width, 32, Palette.PANEL);
      canvas.text(line, middle, 495, 1, Palette.DANGER, Align.center);
    }
    for (int i = 0; i < entries.size(); i++) {
      float y = TOP - i * ROW;
      canvas.rect(
          middle - WIDTH / 2, y - 20, WIDTH, 40, i == chosen ? Palette.CHOSEN : Palette.PANEL);
      canvas.text(
          entries.get(i).title(), middle - WIDTH / 2 + 16, y, 1.25f, Palette.TEXT, Align.left);
      canvas.text(entries.get(i).detail(), middle + WIDTH / 2 - 16, y, 1, Palette.DIM, Align.right);
    }
    canvas.text(status, middle, TOP - entries.size() * ROW, 1, Palette.DIM, Align.center);
    canvas.text("Click, or arrows and Enter. Esc quits.", middle, 40, 1, Palette.DIM, Align.center);
    canvas.end();
  }

  @Override
  public boolean keyDown(int key) {
    switch (key) {
      case Keys.UP -> chosen = Math.floorMod(chosen - 1, entries.size());
      case Keys.DOWN -> chosen = (chosen + 1) % entries.size();
      case Keys.ENTER -> entries.get(chosen).action().run();
      case Keys.ESCAPE -> Gdx.app.exit();
      default -> {}
    }
    return true;
  }

  /** Returns whether the pointer is on an entry. */
  @Override
  public boolean mouseMoved(int x, int y) {
    float scale = Canvas.HEIGHT / Gdx.graphics.getHeight();
    int row = Math.round((TOP - (Canvas.HEIGHT - y * scale)) / ROW);
    boolean onEntry =
        row >= 0
            && row < entries.size()
            && Math.abs(x * scale - stage.canvas().width() / 2) < WIDTH / 2;
    chosen = onEntry ? row : chosen;
    return onEntry;
  }

  @Override
  public boolean touchDown(int x, int y, int pointer, int button) {
    return mouseMoved(x, y) && keyDown(Keys.ENTER);
  }

  @Override
  public InputProcessor input() {
    return this;
  }

  @Override
  public void close() {}
}
