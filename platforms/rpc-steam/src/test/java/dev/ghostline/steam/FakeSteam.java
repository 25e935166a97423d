package dev.ghostline.steam;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/**
 * Steam as its headers describe it: answers come later and on another thread, a second request of a
 * kind cancels the first, a lobby's data is read from a cache, a stranger's packets wait for their
 * session to be accepted, and packets are small and get lost.
 */
final class FakeSteam {
  private record Lobby(Account owner, boolean isPublic, Map<String, String> data) {}

  @SuppressWarnings("ArrayRecordComponent") // Each is its own packet.
  private record Sent(long sender, int channel, byte[] data) {}

  private final ScheduledExecutorService callbacks = Executors.newSingleThreadScheduledExecutor();
  private final Map<Long, Lobby> lobbies = new LinkedHashMap<>();
  private final SplittableRandom random = new SplittableRandom(1);
  final List<Account> accounts = new ArrayList<>();
  private long lobbiesMade;
  volatile double loss;
  volatile boolean isOffline;
  volatile long delayMillis = 1;

  SteamProvider newProvider(boolean isPublic) {
    return new SteamProvider(this::signIn, isPublic);
  }

  private synchronized Account signIn(SteamCalls.Events events) {
    Account account = new Account(76_561_197_960_265_729L + accounts.size(), events);
    accounts.add(account);
    return account;
  }

  synchronized int lobbyCount() {
    return lobbies.size();
  }

  synchronized long lobbiesMade() {
    return lobbiesMade;
  }

  void close() {
    callbacks.shutdownNow();
  }

  final class Account implements SteamCalls {
    final long id;
    final Events events;
    private final Map<Long, Map<String, String>> cache = new HashMap<>();
    private final Set<Long> accepted = new HashSet<>();
    private final Queue<Sent> inbox = new ArrayDeque<>();
    private final Map<String, Object> lastRequest = new HashMap<>();
    volatile long invitesTo;
    volatile boolean disposed;

    Account(long id, Events events) {
      this.id = id;
      this.events = events;
    }

    private void later(String kind, Consumer<Events> event) {
      assertThat(disposed).as("called after dispose").isFalse();
      Object request = new Object();
      lastRequest.put(kind, request);
      Runnable tell =
          () -> {
            synchronized (FakeSteam.this) {
              if (disposed || lastRequest.get(kind) != request) {
                return;
              }
            }
            event.accept(events);
          };
      var unused = callbacks.schedule(tell, delayMillis, TimeUnit.MILLISECONDS);
    }

    @Override
    public long ownId() {
      return id;
    }

    @Override
    public void createLobby(boolean isPublic, int mostMembers) {
      synchronized (FakeSteam.this) {
        assertThat(mostMembers).isBetween(2, 250);
        long lobby = isOffline ? 0 : 109_775_240_917_000_000L + lobbiesMade++;
        if (lobby != 0) {
          lobbies.put(lobby, new Lobby(this, isPublic, new HashMap<>()));
          cache.put(lobby, lobbies.get(lobby).data());
        }
        later("create", to -> to.onLobbyCreated(lobby, lobby == 0 ? "NoConnection" : "OK"));
      }
    }

    @Override
    public boolean setLobbyData(long lobby, String key, String value) {
      synchronized (FakeSteam.this) {
        boolean fits =
            owns(lobby)
                && key.length() <= 255
                && value.length() < 8192
                && US_ASCII.newEncoder().canEncode(key + value);
        if (fits) {
          lobbies.get(lobby).data().put(key, value);
        }
        return fits;
      }
    }

    private boolean owns(long lobby) {
      return lobbies.containsKey(lobby) && lobbies.get(lobby).owner() == this;
    }

    @Override
    public void deleteLobbyData(long lobby, String key) {
      synchronized (FakeSteam.this) {
        lobbies.get(lobby).data().remove(key);
      }
    }

    @Override
    public String lobbyData(long lobby, String key) {
      synchronized (FakeSteam.this) {
        return cache.getOrDefault(lobby, Map.of()).getOrDefault(key, "");
      }
    }

    @Override
    public boolean requestLobbyData(long lobby) {
      synchronized (FakeSteam.this) {
        assertThat(owns(lobby)).as("asks for its own lobby").isFalse();
        if (!isOffline) {
          boolean exists = lobbies.containsKey(lobby);
          if (exists) {
            cache.put(lobby, Map.copyOf(lobbies.get(lobby).data()));
          }
          later("data " + lobby, to -> to.onLobbyData(lobby, exists));
        }
        return !isOffline;
      }
    }

    @Override
    public void requestLobbyList(Map<String, String> data) {
      synchronized (FakeSteam.this) {
        long[] found =
            lobbies.entrySet().stream()
                .filter(each -> each.getValue().isPublic())
                .filter(each -> each.getValue().data().entrySet().containsAll(data.entrySet()))
                .mapToLong(Map.Entry::getKey)
                .limit(50)
                .toArray();
        for (long lobby : found) {
          if (!owns(lobby)) {
            cache.put(lobby, Map.copyOf(lobbies.get(lobby).data()));
          }
        }
        later("list", to -> to.onLobbyList(found));
      }
    }

    @Override
    public void leaveLobby(long lobby) {
      synchronized (FakeSteam.this) {
        assertThat(owns(lobby)).isTrue();
        lobbies.remove(lobby);
      }
    }

    @Override
    public void openInviteDialog(long lobby) {
      invitesTo = lobby;
    }

    @Override
    public void send(long user, ByteBuffer data, int channel) {
      synchronized (FakeSteam.this) {
        assertThat(data.isDirect() && data.remaining() <= MOST_PACKET_BYTES && !disposed).isTrue();
        accepted.add(user);
        byte[] copy = new byte[data.remaining()];
        data.get(data.position(), copy);
        Account peer = accounts.stream().filter(each -> each.id == user).findFirst().orElseThrow();
        if (peer.accepted.contains(id)) {
          if (random.nextDouble() >= loss) {
            peer.inbox.add(new Sent(id, channel, copy));
          }
        } else if (!peer.disposed) {
          peer.later("session " + id, to -> to.onSessionRequest(id));
        }
      }
    }

    @Override
    public boolean read(Packet into, int channel) {
      synchronized (FakeSteam.this) {
        Sent next =
            inbox.stream().filter(each -> each.channel() == channel).findFirst().orElse(null);
        if (next != null) {
          inbox.remove(next);
          into.data.put(0, next.data());
          into.length = next.data().length;
          into.sender = next.sender();
        }
        return next != null;
      }
    }

    @Override
    public void acceptSession(long user) {
      synchronized (FakeSteam.this) {
        accepted.add(user);
      }
    }

    @Override
    public void closeChannel(long user, int channel) {
      synchronized (FakeSteam.this) {
        accepted.remove(user);
      }
    }

    @Override
    public boolean isRelayed(long user) {
      return true;
    }

    @Override
    public void dispose() {
      disposed = true;
    }
  }
}
