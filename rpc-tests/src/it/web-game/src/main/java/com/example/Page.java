package com.example;

import dev.ghostline.NetClient;
import dev.ghostline.browser.BrowserLoop;
import dev.ghostline.browser.BrowserTransport;
import dev.ghostline.browser.WebAddress;
import dev.ghostline.gameplay.match.GameState;
import dev.ghostline.gameplay.match.PlayerState;
import org.teavm.jso.dom.html.HTMLDocument;

/** Shows the score as the page's title. */
public class Page {
  public static void main(String[] args) {
    NetClient client =
        NetClient.builder(Duel.SCHEMA).connect(BrowserTransport.open(), WebAddress.of("."));
    BrowserLoop.run(client, () -> client.world().actors(GameState.class).forEach(Page::draw));
  }

  private static void draw(GameState game) {
    for (PlayerState player : game.players()) {
      HTMLDocument.current().setTitle(game.phase() + ": " + player.name() + " " + player.score());
    }
  }
}
