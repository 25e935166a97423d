package dev.ghostline.internal.keep;

import dev.ghostline.internal.io.BitReader;
import dev.ghostline.internal.io.BitWriter;
import dev.ghostline.internal.io.MalformedException;
import dev.ghostline.internal.world.Exposure;
import dev.ghostline.internal.world.Player;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The settings for relevancy and updates that the game gave an actor after its constructor. The
 * others are left out, so that a patch to the constructor reaches saved actors too.
 *
 * <pre>
 * settings = var bits of those that follow | tokens for each
 * </pre>
 */
public final class KeptSettings {
  private static final List<Exposure.Setting> ALL = List.of(Exposure.Setting.values());
  private static final List<Exposure.Mode> MODES =
      List.of(
          Exposure.Mode.BY_DISTANCE,
          Exposure.Mode.ALWAYS,
          Exposure.Mode.OWNER_ONLY,
          Exposure.Mode.AS_OWNER);
  private static final KeptSettings NONE = new KeptSettings(0, List.of());

  /** A group that nobody is in, and a rule that admits nobody. */
  private static final Object LOST_GROUP =
      new Object() {
        @Override
        public String toString() {
          return "which its save could not hold";
        }
      };

  @SuppressWarnings("UnnecessaryLambda") // It is recognized by its identity.
  private static final Predicate<Player> LOST_RULE = player -> false;

  private final int bits;

  /** Three for the position, and one for each other setting. */
  private final List<Object> values;

  private KeptSettings(int bits, List<Object> values) {
    this.bits = bits;
    this.values = values;
  }

  static void write(BitWriter out, Exposure of, int bits) {
    out.writeVar(bits);
    for (int left = bits; left != 0; left &= left - 1) {
      switch (ALL.get(Integer.numberOfTrailingZeros(left))) {
        case POSITION -> {
          Tokens.writeReal(out, of.x());
          Tokens.writeReal(out, of.y());
          Tokens.writeReal(out, of.z());
        }
        case MODE -> Tokens.writeInteger(out, MODES.indexOf(of.mode()));
        case CULL_DISTANCE -> Tokens.writeReal(out, of.cullDistance());
        case PRIORITY -> Tokens.writeReal(out, of.priority());
        case PERIOD -> Tokens.writeInteger(out, of.period());
        case DORMANT -> Tokens.writeBoolean(out, of.isDormant());
        case SURVIVES -> Tokens.writeBoolean(out, of.survives());
        case GROUP -> writeGroup(out, of.group());
        case RULE -> Tokens.writeBoolean(out, of.rule() != null);
        case PARTY -> writeGroup(out, of.party());
      }
    }
  }

  /** Its key if that is a string, and else whether there is one. */
  private static void writeGroup(BitWriter out, @Nullable Object key) {
    Tokens.write(out, key instanceof String ? key : key != null);
  }

  void write(BitWriter out) {
    out.writeVar(bits);
    values.forEach(value -> Tokens.write(out, value));
  }

  static KeptSettings read(BitReader in) {
    int bits = in.readVar((1 << ALL.size()) - 1);
    if (bits == 0) {
      return NONE;
    }
    List<Object> values = new ArrayList<>(3);
    for (Exposure.Setting setting : ALL) {
      for (int left = countOf(setting, bits); left > 0; left--) {
        Object value = Tokens.read(in, Object.class);
        MalformedException.check(fits(setting, value), "a setting has no such value");
        values.add(value);
      }
    }
    return new KeptSettings(bits, values);
  }

  private static int countOf(Exposure.Setting setting, int bits) {
    if ((bits & setting.bit()) == 0) {
      return 0;
    }
    return setting == Exposure.Setting.POSITION ? 3 : 1;
  }

  private static boolean fits(Exposure.Setting setting, Object value) {
    double real = value instanceof Number number ? number.doubleValue() : Double.NaN;
    return switch (setting) {
      case POSITION -> Double.isFinite(real);
      case MODE -> value instanceof Long && real >= 0 && real < MODES.size();
      case CULL_DISTANCE, PRIORITY -> real > 0 && Double.isFinite(real);
      case PERIOD -> value instanceof Long && real >= 0;
      case DORMANT, SURVIVES, RULE -> value instanceof Boolean;
      case GROUP, PARTY -> value instanceof Boolean || value instanceof String;
    };
  }

  public Map<Exposure.Setting, List<Object>> bySetting() {
    Map<Exposure.Setting, List<Object>> found = new LinkedHashMap<>();
    int at = 0;
    for (Exposure.Setting setting : ALL) {
      int count = countOf(setting, bits);
      if (count > 0) {
        found.put(setting, values.subList(at, at + count));
      }
      at += count;
    }
    return found;
  }

  void applyTo(Exposure exposure) {
    if (bits != 0) {
      bySetting().forEach((setting, own) -> apply(exposure, setting, own));
    }
  }

  /** A group or a rule that could not be saved hides the actor until the game sets one again. */
  private static void apply(Exposure to, Exposure.Setting setting, List<Object> own) {
    Object value = own.get(0);
    boolean isLost = value.equals(true);
    if (isLost
        && (to.changed() & setting.bit()) != 0
        && setting.compareTo(Exposure.Setting.GROUP) >= 0) {
      return;
    }
    switch (setting) {
      case POSITION -> to.setPosition(real(value), real(own.get(1)), real(own.get(2)));
      case MODE -> to.setMode(MODES.get((int) real(value)));
      case CULL_DISTANCE -> to.setCullDistance(real(value));
      case PRIORITY -> to.setPriority(real(value));
      case PERIOD -> to.setFrequency(1e9 / real(value));
      case DORMANT -> to.setDormant((Boolean) value);
      case SURVIVES -> to.setSurvives((Boolean) value);
      case GROUP -> to.setGroup(isLost ? LOST_GROUP : textOrNull(value));
      case RULE -> to.setRule(isLost ? LOST_RULE : null);
      case PARTY -> to.setParty(textOrNull(value));
    }
  }

  private static @Nullable String textOrNull(Object value) {
    return value instanceof String text ? text : null;
  }

  private static double real(Object value) {
    return ((Number) value).doubleValue();
  }

  @SuppressWarnings("ReferenceEquality") // The game's keys need not be asked.
  static boolean isStillHidden(Exposure exposure) {
    return exposure.group() == LOST_GROUP || exposure.rule() == LOST_RULE;
  }
}
