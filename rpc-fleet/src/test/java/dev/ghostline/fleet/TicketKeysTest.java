package dev.ghostline.fleet;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.Key;
import java.security.KeyPair;
import java.util.Base64;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TicketKeysTest {
  private static final KeyPair OLD = TicketKeys.generate();
  private static final KeyPair NEW = TicketKeys.generate();
  private static final String FIRST = pem("PUBLIC KEY", OLD.getPublic());
  private static final String SECOND = pem("PUBLIC KEY", NEW.getPublic());

  @TempDir Path folder;

  private static String pem(String label, Key key) {
    return "-----BEGIN %s-----\n%s\n-----END %s-----\n"
        .formatted(label, Base64.getMimeEncoder().encodeToString(key.getEncoded()), label);
  }

  private Path file(String text) throws IOException {
    return Files.writeString(folder.resolve("tickets.key"), text);
  }

  private void assertRefused(String text, String cause) throws IOException {
    Path file = file(text);
    assertThatIllegalArgumentException()
        .as(text)
        .isThrownBy(() -> TicketKeys.loadPublic(file))
        .withMessageContainingAll("tickets.key", cause);
  }

  /** PowerShell's "&gt;&gt;" appends UTF-16 to whatever is there. */
  @Test
  void eachKeyMayHaveItsOwnEncoding() throws IOException {
    Path file = folder.resolve("tickets.key");
    for (Charset first : List.of(UTF_8, UTF_16LE, UTF_16)) {
      for (Charset second : List.of(UTF_8, UTF_16LE, UTF_16)) {
        for (String mark : List.of("", "\uFEFF")) {
          Files.writeString(file, mark + FIRST, first);
          Files.writeString(file, mark + SECOND, second, APPEND);
          assertThat(TicketKeys.loadPublic(file)).containsExactly(OLD.getPublic(), NEW.getPublic());
        }
      }
      Files.writeString(file, pem("PRIVATE KEY", OLD.getPrivate()), first);
      assertThat(TicketKeys.loadPrivate(file)).isEqualTo(OLD.getPrivate());
    }
  }

  @Test
  void aKeyThatIsCutAnywhereIsAnError() throws IOException {
    for (int length = 1; length < SECOND.strip().length(); length++) {
      assertRefused(FIRST + SECOND.substring(0, length), "truncated");
    }
    for (int length = "-----B".length(); length < SECOND.indexOf("-----END"); length++) {
      assertRefused(FIRST + SECOND.substring(0, length) + "\n", "truncated");
      assertRefused(SECOND.substring(0, length) + "\n" + FIRST, "truncated");
      assertRefused(FIRST + SECOND.substring(length), "truncated");
    }
  }

  @Test
  void aDamagedKeyIsNamedByItsPlace() throws IOException {
    assertRefused(FIRST + SECOND.replaceFirst("\n....", "\n"), "key 2 of 2");
    assertRefused(FIRST + SECOND.replace("-----", "\u2014"), "damaged");
  }

  @Test
  void notesAndOtherKindsOfKeyMayStandAroundTheKeys() throws IOException {
    Path file =
        file(
            "# Cl\u00e9s\n----------\n"
                + FIRST.strip()
                + SECOND
                + pem("PRIVATE KEY", OLD.getPrivate())
                + "----------\n");
    assertThat(TicketKeys.loadPublic(file)).containsExactly(OLD.getPublic(), NEW.getPublic());
    assertThat(TicketKeys.loadPrivate(file)).isEqualTo(OLD.getPrivate());
  }

  @Test
  void aKeyInAnotherFormIsNamed() throws IOException {
    for (String label : List.of("EC PRIVATE KEY", "ENCRYPTED PRIVATE KEY")) {
      Path file = file(pem(label, OLD.getPrivate()));
      assertThatIllegalArgumentException()
          .isThrownBy(() -> TicketKeys.loadPrivate(file))
          .withMessageContainingAll(label, "openssl pkey");
    }
    assertRefused("", "empty");
    assertRefused(FIRST + " ".repeat(1 << 20), "larger than 1 MiB");
  }
}
