package dev.ghostline.compatibility;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The checks that run one program on both builds, and compare what it prints. */
final class Probes {
  private Probes() {}

  /** The release writes the key files, and then each build opens them. */
  static Findings keys(Upgrade upgrade) throws IOException, InterruptedException {
    String directory = upgrade.scratch("keys").toString();
    return Findings.ofFacts(
        "facts about key files that the release wrote",
        probe(upgrade, upgrade.release(), "KeyProbe", "write", directory),
        probe(upgrade, upgrade.today(), "KeyProbe", "read", directory));
  }

  static Findings routes(Upgrade upgrade) throws IOException, InterruptedException {
    return Findings.ofFacts(
        "facts about HTTP routes",
        probe(upgrade, upgrade.release(), "RouteProbe"),
        probe(upgrade, upgrade.today(), "RouteProbe"));
  }

  /** The release speaks another protocol version, and each build's client must be told so. */
  static Findings versions(Upgrade upgrade) throws IOException, InterruptedException {
    List<String> expected = new ArrayList<>();
    List<String> found = new ArrayList<>();
    for (boolean releaseServes : List.of(true, false)) {
      Build server = releaseServes ? upgrade.release() : upgrade.today();
      Build client = releaseServes ? upgrade.today() : upgrade.release();
      String who =
          releaseServes ? "today's client, released server: " : "released client, today's server: ";
      expected.addAll(List.of(who + "VERSION_MISMATCH", who + "not offered"));
      probe(upgrade, server, "VersionProbe", "serve", Child.joined(classPath(upgrade, client)))
          .forEach(line -> found.add(who + line));
    }
    return Findings.ofFacts("facts about peers of two versions", expected, found);
  }

  private static List<Path> classPath(Upgrade upgrade, Build build) {
    List<Path> classPath = new ArrayList<>(build.classPath());
    classPath.add(upgrade.today().module("rpc-compatibility").built("classes"));
    return classPath;
  }

  /** Runs a class of the package {@code probe} on a build's jars, and returns what it printed. */
  private static List<String> probe(Upgrade upgrade, Build build, String probe, String... arguments)
      throws IOException, InterruptedException {
    List<String> command =
        new ArrayList<>(List.of(Child.class.getPackageName() + ".probe." + probe));
    command.addAll(List.of(arguments));
    Child child = Child.java(upgrade, build.root(), classPath(upgrade, build), command);
    if (child.failed()) {
      throw new IllegalStateException(
          probe + " failed on the jars of " + build.root() + "\n" + child.errors());
    }
    return child.output().lines().toList();
  }
}
