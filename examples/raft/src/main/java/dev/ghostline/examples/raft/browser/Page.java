package dev.ghostline.examples.raft.browser;

import dev.ghostline.NetClient;
import dev.ghostline.browser.BrowserLoop;
import dev.ghostline.browser.BrowserTransport;
import dev.ghostline.browser.WebAddress;
import dev.ghostline.examples.raft.rules.Controls;
import dev.ghostline.examples.raft.rules.Voyage;
import dev.ghostline.examples.raft.view.Keyboard;
import dev.ghostline.examples.raft.view.Scene;
import dev.ghostline.net.DisconnectReason;
import org.jspecify.annotations.Nullable;
import org.teavm.jso.browser.Window;
import org.teavm.jso.dom.html.HTMLCanvasElement;
import org.teavm.jso.dom.html.HTMLDocument;
import org.teavm.jso.dom.html.HTMLElement;
import org.teavm.jso.dom.html.HTMLInputElement;

/** Asks for a name, plays, and says why the game has ended. */
public final class Page {
  private final HTMLDocument document = HTMLDocument.current();
  private final HTMLInputElement name = (HTMLInputElement) document.getElementById("name");
  private final HTMLElement join = document.getElementById("join");
  private final WebCanvas canvas =
      new WebCanvas((HTMLCanvasElement) document.getElementById("sea"));
  private final Keyboard keyboard = new Keyboard();
  private @Nullable NetClient client;
  private @Nullable String nameAboard;
  private byte[] rejoinToken = {};

  private Page() {}

  /** Runs when the page has loaded. */
  public static void main(String[] args) {
    new Page().open();
  }

  private void open() {
    Inputs.listen(keyboard, () -> client != null && client.isConnected());
    document
        .getElementById("dialog")
        .addEventListener(
            "submit",
            event -> {
              event.preventDefault();
              if (client == null) {
                connect();
              }
            });
    // Else the sailor of a closed tab would stand about until the server's timeout.
    Window.current()
        .addEventListener(
            "pagehide",
            event -> {
              if (client != null) {
                client.close();
              }
            });
    show("ready", "Pick a name, and come aboard.");
    name.focus();
  }

  private void connect() {
    show("connecting", "Connecting...");
    String login = name.getValue().strip();
    NetClient.Builder builder =
        NetClient.builder(Voyage.SCHEMA).login(login).service(Controls.class, keyboard);
    if (rejoinToken.length > 0 && login.equals(nameAboard)) {
      builder.rejoin(rejoinToken);
    }
    NetClient joining = builder.connect(BrowserTransport.open(), WebAddress.of("."));
    client = joining;
    joining.onConnect(
        player -> {
          nameAboard = login;
          rejoinToken = joining.rejoinToken();
          join.setTextContent("Rejoin");
          show("playing", "");
        });
    joining.onDisconnect(
        reason -> {
          if (builder.hasRejoinToken() && reason.kind() == DisconnectReason.Kind.REFUSED) {
            // The server no longer has that sailor, so the player comes aboard as a new one.
            rejoinToken = new byte[0];
            connect();
          } else {
            onDisconnect(reason);
          }
        });
    BrowserLoop.run(
        joining,
        () -> {
          canvas.beginFrame();
          Scene.draw(canvas, joining.world(), keyboard);
        });
  }

  private void onDisconnect(DisconnectReason reason) {
    client = null;
    keyboard.releaseAll();
    show(
        "ended",
        switch (reason.kind()) {
          case REFUSED -> "Refused: " + reason.message();
          case SERVER_FULL -> "Refused: the raft is full.";
          case TIMEOUT ->
              nameAboard != null
                  ? "Cut off: the server does not answer."
                  : "The server does not answer.";
          case SERVER_SHUTDOWN -> "The host has ended the game.";
          case LEFT -> "You have left the game.";
          case VERSION_MISMATCH, SCHEMA_MISMATCH ->
              "The server runs another version of Raft. Reload this page.";
          default -> "Cut off: " + reason;
        });
    (reason.kind() == DisconnectReason.Kind.REFUSED ? name : join).focus();
  }

  /** The style sheet shows what belongs to the state. The message may be the server's own text. */
  private void show(String state, String message) {
    document.getBody().setClassName(state);
    document.getElementById("status").setTextContent(message);
  }
}
