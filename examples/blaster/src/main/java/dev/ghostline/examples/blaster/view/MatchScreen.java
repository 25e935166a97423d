package dev.ghostline.examples.blaster.view;

import static java.util.Objects.requireNonNull;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.Input.Keys;
import com.badlogic.gdx.InputProcessor;
import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.utils.Align;
import com.badlogic.gdx.utils.ScreenUtils;
import dev.ghostline.NetClient;
import dev.ghostline.examples.blaster.rules.BlasterGame;
import dev.ghostline.examples.blaster.rules.BlasterPlayer;
import dev.ghostline.examples.blaster.rules.Controls;
import dev.ghostline.examples.blaster.rules.Effects;
import dev.ghostline.examples.blaster.rules.Fighter;
import dev.ghostline.examples.blaster.rules.Rules;
import dev.ghostline.net.DisconnectReason;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Function;

/** Ticks the client once a frame, and draws its world. */
final class MatchScreen implements Screen {
  private final Window window;
  private final Stage stage;
  private final Connector connector;
  private final PlayerControls controls = new PlayerControls(this::onKey);
  private final Lens lens = new Lens();
  private final Spectacle spectacle;
  private final Scenery scenery;
  private final Hud hud;
  private final KillCam killCam;
  private final NetPanel netPanel = new NetPanel();
  private final CompletableFuture<NetClient> connecting;
  private boolean wasConnected;
  private boolean showsNet;

  MatchScreen(
      Window window,
      Stage stage,
      Connector connector,
      Function<NetClient.Builder, CompletableFuture<NetClient>> connect) {
    this.window = window;
    this.stage = stage;
    this.connector = connector;
    spectacle = new Spectacle(lens, stage.sounds());
    scenery = new Scenery(stage.boxes(), lens, spectacle);
    hud = new Hud(stage.canvas(), lens, spectacle);
    killCam = new KillCam(stage);
    connecting =
        connect.apply(
            NetClient.builder(Rules.SCHEMA)
                .service(Controls.class, controls)
                .service(Effects.class, spectacle));
    Gdx.input.setCursorCatched(true);
  }

  @Override
  public void render(float seconds) {
    NetClient client;
    try {
      client = connecting.getNow(null);
    } catch (CompletionException failed) {
      window.showMenu(String.valueOf(requireNonNull(failed.getCause()).getMessage()));
      return;
    }
    if (client != null) {
      spectacle.pass(seconds);
      client.tick();
      if (!wasConnected && client.isConnected()) {
        wasConnected = true;
        killCam.listenTo(client);
      }
      DisconnectReason reason = client.disconnectReason();
      if (reason != null) {
        window.showMenu(Farewell.of(reason, wasConnected));
        return;
      }
    }
    BlasterGame game = client == null ? null : BlasterGame.of(client.world());
    BlasterPlayer me = game == null ? null : game.me();
    if (client == null || game == null || me == null) {
      drawWait();
    } else {
      drawMatch(client, game, me, seconds);
    }
  }

  private void drawWait() {
    ScreenUtils.clear(Color.BLACK);
    Canvas canvas = stage.canvas();
    canvas.begin();
    canvas.text(
        "Connecting... Esc gives up.",
        canvas.width() / 2,
        Canvas.HEIGHT / 2,
        1.25f,
        Palette.TEXT,
        Align.center);
    canvas.end();
  }

  private void drawMatch(NetClient client, BlasterGame game, BlasterPlayer me, float seconds) {
    if (Gdx.input.isKeyJustPressed(Keys.F3)) {
      showsNet = !showsNet;
      me.serverWatchRewind(showsNet);
    }
    Fighter self = me.fighter();
    if (self != null) {
      controls.follow(self);
      lens.follow(self, controls.yaw, controls.pitch, seconds);
      controls.zoom = lens.zoom();
    }

    if (killCam.draw(self, seconds)) {
      return;
    }
    scenery.draw(client.world(), self, showsNet);
    stage.canvas().begin();
    hud.draw(game, me, connector.isHosting(), Gdx.input.isKeyPressed(Keys.TAB));
    hud.drawCode(connector.code());
    if (showsNet) {
      netPanel.draw(stage.canvas(), client, me);
    }
    stage.canvas().end();
  }

  private void onKey(int key) {
    if (key == Keys.ESCAPE) {
      window.showMenu("");
    } else if (key == Keys.ENTER) {
      connector.startNow();
    }
  }

  @Override
  public InputProcessor input() {
    return controls;
  }

  @Override
  public void close() {
    Gdx.input.setCursorCatched(false);
    killCam.close();
    var unused = connecting.thenAccept(NetClient::close);
  }
}
