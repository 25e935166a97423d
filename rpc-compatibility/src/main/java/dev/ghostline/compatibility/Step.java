package dev.ghostline.compatibility;

import java.util.Locale;

/** The checks, from the quickest to the slowest. */
enum Step {
  COORDINATES,
  API,
  SUBCLASSES,
  SOURCES,
  KEYS,
  ROUTES,
  VERSIONS,
  COMMANDS,
  EXAMPLES,
  TESTS,
  PROOF;

  Findings run(Upgrade upgrade) {
    return Findings.of(() -> check(upgrade));
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }

  private Findings check(Upgrade upgrade) throws Exception {
    return switch (this) {
      case COORDINATES -> Coordinates.check(upgrade);
      case API -> Api.check(upgrade);
      case SUBCLASSES -> Subclasses.check(upgrade);
      case SOURCES -> Examples.compile(upgrade, upgrade.release().examples());
      case KEYS -> Probes.keys(upgrade);
      case ROUTES -> Probes.routes(upgrade);
      case VERSIONS -> Probes.versions(upgrade);
      case COMMANDS -> Commands.check(upgrade);
      case EXAMPLES -> Examples.run(upgrade, upgrade.release().examples());
      case TESTS -> new ReleasedTests(upgrade).runAll();
      case PROOF -> Proof.check(upgrade);
    };
  }
}
