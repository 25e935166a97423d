package dev.ghostline.archive.internal.vault;

import static java.util.Objects.requireNonNull;

import dev.ghostline.archive.internal.save.Custody;
import dev.ghostline.archive.internal.save.Save;
import dev.ghostline.archive.internal.save.SaveReader;
import dev.ghostline.archive.internal.save.SaveWriter;
import dev.ghostline.archive.storage.ArchiveException;
import dev.ghostline.archive.storage.PlayerStore;
import dev.ghostline.internal.io.PeerText;
import dev.ghostline.internal.keep.Restore;
import dev.ghostline.internal.server.Gate;
import dev.ghostline.internal.server.ServerEvents;
import dev.ghostline.internal.util.Nanos;
import dev.ghostline.internal.world.Entity;
import dev.ghostline.internal.world.Player;
import dev.ghostline.net.DisconnectReason;
import java.io.IOException;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The players whose things this server has in memory: those who are here, those whose store is
 * behind, and those who were asked for lately. For them the store is not asked. Game thread.
 */
public final class Roll implements Gate {
  /** How long an entry stays that nobody needs. A login that takes longer is refused. */
  private static final long IDLE_NS = 120 * Nanos.SECOND;

  /** One identity. */
  public static final class Entry {
    public final String identity;

    /** Null if the store has nothing. While the player is here, as last captured. */
    public @Nullable Save things;

    private Custody custody = Custody.NEVER_HERE;
    private @Nullable Entity controller;
    private boolean isStored = true;

    /** False until the store has been asked. What the world's save had may be outranked then. */
    private boolean isLoaded;

    private @Nullable CompletableFuture<Entry> loading;
    private long usedAtNs;

    Entry(String identity) {
      this.identity = identity;
    }

    public Custody custody() {
      return custody;
    }

    private boolean isHeld() {
      return custody.state() == Custody.State.HELD;
    }

    public boolean isPlaying() {
      return controller != null;
    }

    /** Takes things under another custody. The next save of the world makes that last. */
    public void set(Save newThings, Custody newCustody) {
      things = newThings.with(newCustody);
      custody = newCustody;
      isStored = false;
    }

    public void set(Custody newCustody) {
      set(requireNonNull(things), newCustody);
    }
  }

  /** Stores the players of a save that is on the disk. */
  interface Flush {
    Unstored run();
  }

  private final Vault vault;
  private final Map<String, Entry> entries = new LinkedHashMap<>();
  private final SecureRandom random = new SecureRandom();
  private @Nullable PlayerStore store;

  Roll(Vault vault) {
    this.vault = vault;
  }

  public boolean isKept() {
    return store != null;
  }

  boolean isEmpty() {
    return entries.isEmpty();
  }

  void keepIn(PlayerStore playerStore) {
    store = playerStore;
    loadRecovered();
  }

  /** Takes the players that a world's save carried. */
  void recover(List<Save> players) {
    for (Save things : players) {
      entries
          .computeIfAbsent(things.identity(), Entry::new)
          .set(things, requireNonNull(things.custody()));
    }
    loadRecovered();
  }

  private void loadRecovered() {
    if (store != null) {
      List.copyOf(entries.keySet()).forEach(identity -> load(identity, entry -> {}, vault::report));
    }
  }

  /** The entry of a player who is here. */
  public Entry entryOf(String identity) {
    return requireNonNull(entries.get(identity));
  }

  public void load(String identity, Consumer<Entry> onLoaded, Consumer<Throwable> onFailure) {
    Entry entry = entries.computeIfAbsent(identity, Entry::new);
    entry.usedAtNs = vault.nowNs();
    if (entry.isLoaded) {
      onLoaded.accept(entry);
      return;
    }
    CompletableFuture<Entry> loading = entry.loading;
    if (loading == null) {
      CompletableFuture<Entry> started = new CompletableFuture<>();
      entry.loading = loading = started;
      PlayerStore from = requireNonNull(store);
      vault.elsewhere(
          () -> read(from, identity),
          stored -> {
            adopt(entry, stored);
            started.complete(entry);
          },
          error -> {
            entry.loading = null;
            started.completeExceptionally(error);
          });
    }
    vault.whenDone(loading, onLoaded, onFailure);
  }

  private static @Nullable Save read(PlayerStore from, String identity) {
    String name = "The save of " + PeerText.escape(identity);
    try {
      byte[] bytes = from.load(identity);
      Save things = bytes == null ? null : SaveReader.read(name, bytes);
      if (things != null && (things.custody() == null || !things.identity().equals(identity))) {
        throw new ArchiveException(name + " is that of a world, or of another player");
      }
      return things;
    } catch (IOException e) {
      throw new ArchiveException(name + " cannot be loaded: " + e, e);
    }
  }

  /** The world's save is the later word, unless the things have moved since an older one. */
  private static void adopt(Entry entry, @Nullable Save stored) {
    entry.isLoaded = true;
    entry.loading = null;
    if (stored != null
        && (entry.things == null
            || requireNonNull(stored.custody()).changes() > entry.custody.changes())) {
      entry.set(stored, requireNonNull(stored.custody()));
      entry.isStored = true;
    }
  }

  @Override
  public void onAdmitted(Visitor visitor, ServerEvents.Verdict verdict) {
    whenLoaded(visitor, verdict, entry -> admitIfHere(visitor, verdict, entry));
  }

  /** A player with no identity has no things, and goes straight in. */
  public void whenLoaded(Visitor visitor, ServerEvents.Verdict verdict, Consumer<Entry> then) {
    String identity = verdict.identity();
    if (identity == null) {
      visitor.admit(verdict);
      return;
    }
    load(
        identity,
        then,
        error -> {
          vault.report(error);
          visitor.end(
              DisconnectReason.Kind.REFUSED, "the server could not load this player's things");
        });
  }

  public static void admitIfHere(Visitor visitor, ServerEvents.Verdict verdict, Entry entry) {
    switch (entry.custody.state()) {
      case NONE, HERE -> visitor.admit(verdict);
      case MOVED ->
          visitor.end(
              DisconnectReason.Kind.REFUSED, "this player has moved to " + entry.custody.whereTo());
      case HELD ->
          visitor.end(
              DisconnectReason.Kind.REFUSED,
              "this player's things are frozen until it is known which server has them");
    }
  }

  @Override
  public @Nullable Restore unpack(@Nullable String identity, Entity controller) {
    if (identity == null) {
      return null;
    }
    Entry entry = entries.get(identity);
    if (entry == null
        || !entry.isLoaded
        || entry.isPlaying()
        || entry.custody.state().compareTo(Custody.State.HERE) > 0) {
      throw new IllegalStateException(
          "The things of " + PeerText.escape(identity) + " went elsewhere while they logged in");
    }
    Restore restore = null;
    if (entry.custody.state() == Custody.State.HERE) {
      restore =
          vault.rehearse(
              "The save of " + PeerText.escape(identity), requireNonNull(entry.things), controller);
    } else {
      entry.custody = entry.custody.startedAfresh(random.nextLong());
    }
    entry.controller = controller;
    return restore;
  }

  @Override
  public List<Entity> pack(Player player) {
    Entry entry = player.identity == null ? null : entries.get(player.identity);
    if (entry == null || entry.controller != player.controller()) {
      return List.of();
    }
    entry.controller = null;
    entry.usedAtNs = vault.nowNs();
    List<Entity> things = Snapshots.thingsOf(player);
    capture(entry, things);
    return things.subList(1, things.size());
  }

  /**
   * Leaves out what cannot be saved. Failing would let one player stop everyone's saves, and their
   * last save will not do: what they have given away since would be there twice.
   */
  private void capture(Entry entry, List<Entity> things) {
    try {
      entry.set(vault.capturePlayer(things, entry.identity, entry.custody), entry.custody);
    } catch (IllegalArgumentException e) {
      List<String> losses = new ArrayList<>();
      entry.set(
          vault.salvagePlayer(things, entry.identity, entry.custody, losses::add), entry.custody);
      vault
          .shelf
          .scene
          .errors()
          .reportLater(
              new ArchiveException(
                  PeerText.escape(entry.identity)
                      + " is saved without "
                      + losses.size()
                      + " of their values or things. The first: "
                      + losses.stream().findFirst().orElse(e.getMessage()),
                  e));
    }
  }

  /**
   * Throws {@link IllegalArgumentException} unless the things of a player who is here can be saved.
   */
  public void checkCapture(Entry entry, Player player) {
    vault.capturePlayer(Snapshots.thingsOf(player), entry.identity, entry.custody);
  }

  /** Captures the players who are here, and returns their things. */
  Set<Entity> captureAll() {
    entries
        .values()
        .removeIf(
            entry ->
                !entry.isPlaying()
                    && entry.isStored
                    && entry.loading == null
                    && !entry.isHeld()
                    && vault.nowNs() - entry.usedAtNs > IDLE_NS);
    Set<Entity> all = new HashSet<>();
    for (Entry entry : entries.values()) {
      if (entry.controller != null) {
        List<Entity> things = Snapshots.thingsOf(requireNonNull(entry.controller.owningPlayer()));
        capture(entry, things);
        all.addAll(things);
      }
    }
    return all;
  }

  /** Those whose things are held, by identity. */
  public Map<String, Custody> held() {
    Map<String, Custody> held = new LinkedHashMap<>();
    entries.values().stream()
        .filter(Entry::isHeld)
        .forEach(entry -> held.put(entry.identity, entry.custody));
    return held;
  }

  /** For the world's save: those whose store is behind, and the held, which a restart must find. */
  List<Save> carried() {
    return entries.values().stream()
        .filter(entry -> !entry.isStored || entry.isHeld())
        .map(entry -> requireNonNull(entry.things))
        .toList();
  }

  /** For the players of the save that has just been captured. It runs on another thread. */
  Flush flush() {
    PlayerStore into = store;
    Map<Entry, Save> due = new LinkedHashMap<>();
    entries.values().stream()
        .filter(entry -> !entry.isStored && entry.isLoaded)
        .forEach(entry -> due.put(entry, requireNonNull(entry.things)));
    return () -> {
      Map<String, ArchiveException> failures = new LinkedHashMap<>();
      for (Map.Entry<Entry, Save> each : due.entrySet()) {
        try {
          requireNonNull(into).store(each.getKey().identity, SaveWriter.encode(each.getValue()));
          vault.server.post(() -> onStored(each.getKey(), each.getValue()));
        } catch (IOException | RuntimeException e) {
          failures.put(
              each.getKey().identity,
              new ArchiveException(
                  "The things of "
                      + PeerText.escape(each.getKey().identity)
                      + " were not stored, and stay in the world's save until they are: "
                      + e,
                  e));
        }
      }
      return new Unstored(failures);
    };
  }

  @SuppressWarnings("ReferenceEquality") // Any later capture is another object.
  private static void onStored(Entry entry, Save stored) {
    entry.isStored |= entry.things == stored;
  }
}
