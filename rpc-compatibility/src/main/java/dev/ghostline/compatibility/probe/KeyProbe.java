package dev.ghostline.compatibility.probe;

import dev.ghostline.net.ServerIdentity;
import dev.ghostline.net.ServerKey;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/** Writes a server's key in both ways, or reads what was written, and prints whose it is. */
public final class KeyProbe {
  private KeyProbe() {}

  /** Takes {@code write} or {@code read}, and a directory. */
  public static void main(String[] args) throws IOException {
    Path created = Path.of(args[1], "created.pem");
    Path saved = Path.of(args[1], "saved.pem");
    Path pinned = Path.of(args[1], "pinned.txt");
    if (args[0].equals("write")) {
      Files.writeString(pinned, ServerKey.loadOrCreate(created).identity().toString());
      ServerKey.generate().save(saved);
    }
    for (Path file : List.of(created, saved)) {
      describe("load", file, ServerKey.load(file));
      describe("loadOrCreate", file, ServerKey.loadOrCreate(file));
      System.out.println(
          file + " is left with the hash " + Arrays.hashCode(Files.readAllBytes(file)));
    }
    ServerIdentity pin = ServerIdentity.parse(Files.readString(pinned));
    System.out.println("a pin that was kept as text is " + Arrays.toString(pin.bytes()));
  }

  private static void describe(String method, Path file, ServerKey key) {
    String call = method + "(" + file.getFileName() + ")";
    System.out.println(call + " has the identity " + key.identity());
    System.out.println(
        call + " has a secret with the hash " + Arrays.hashCode(key.privateKeyBytes()));
  }
}
