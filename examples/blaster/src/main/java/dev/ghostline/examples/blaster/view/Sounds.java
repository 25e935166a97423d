package dev.ghostline.examples.blaster.view;

import static java.util.Objects.requireNonNull;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.audio.Sound;
import com.badlogic.gdx.files.FileHandle;
import com.badlogic.gdx.utils.Disposable;
import dev.ghostline.examples.blaster.rules.WeaponKind;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** Synthesizes every sound. Without an audio device, libGDX plays nothing. */
final class Sounds implements Disposable {
  private static final int RATE = 22_050;
  private static final int HEADER_BYTES = 44;

  private final List<Sound> all = new ArrayList<>();
  private final Map<WeaponKind, Sound> shots = new EnumMap<>(WeaponKind.class);
  private final Vector3f offset = new Vector3f();

  final Sound bounce = synthesize(0.09f, 520, 0.1f);
  final Sound blast = synthesize(0.9f, 55, 0.85f);
  final Sound hit = synthesize(0.05f, 1500, 0);

  Sounds() {
    for (WeaponKind weapon : WeaponKind.values()) {
      // The slower a weapon, the deeper and longer its report.
      int delay = weapon.trigger.delay();
      shots.put(
          weapon,
          synthesize(
              0.08f + delay * 0.006f,
              60 + 1400f / delay,
              weapon.ballistics == null ? 0.75f : 0.5f));
    }
  }

  Sound shot(WeaponKind weapon) {
    return requireNonNull(shots.get(weapon));
  }

  /** Quieter with distance, and from its side. */
  void play(Sound sound, Vector3fc point, Lens listener) {
    float distance = listener.rotation.transformInverse(point.sub(listener.eye, offset)).length();
    sound.play(0.6f / (1 + distance / 6), 1, offset.x / (distance + 1));
  }

  /** A falling tone, mixed with a share of noise that is as dull as the tone is low. */
  private Sound synthesize(float seconds, float hertz, float noisiness) {
    int samples = (int) (seconds * RATE);
    byte[] bytes = new byte[HEADER_BYTES + 2 * samples];
    ByteBuffer wav = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    writeHeader(wav, samples);
    SplittableRandom random = new SplittableRandom(samples);
    double dullness = Math.min(1, hertz / 700.0);
    double noise = 0;
    double phase = 0;
    for (int i = 0; i < samples; i++) {
      double left = 1 - (double) i / samples;
      phase += 2 * Math.PI * hertz * (0.5 + 0.5 * left) / RATE;
      noise += dullness * (random.nextDouble(-1, 1) / Math.sqrt(dullness) - noise);
      double value = (noisiness * noise + (1 - noisiness) * Math.sin(phase)) * left * left;
      wav.putShort((short) (Math.tanh(value) * Short.MAX_VALUE));
    }
    Sound sound =
        Gdx.audio.newSound(
            new FileHandle("synthesized.wav") {
              @Override
              public InputStream read() {
                return new ByteArrayInputStream(bytes);
              }
            });
    all.add(sound);
    return sound;
  }

  /** That of a WAV file of 16-bit mono. */
  private static void writeHeader(ByteBuffer wav, int samples) {
    wav.put(ascii("RIFF")).putInt(wav.capacity() - 8).put(ascii("WAVEfmt ")).putInt(16);
    wav.putShort((short) 1)
        .putShort((short) 1)
        .putInt(RATE)
        .putInt(2 * RATE)
        .putShort((short) 2)
        .putShort((short) 16);
    wav.put(ascii("data")).putInt(2 * samples);
  }

  private static byte[] ascii(String text) {
    return text.getBytes(StandardCharsets.US_ASCII);
  }

  @Override
  public void dispose() {
    all.forEach(Sound::dispose);
  }
}
