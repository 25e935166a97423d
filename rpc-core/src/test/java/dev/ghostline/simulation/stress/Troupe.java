package dev.ghostline.simulation.stress;

import dev.ghostline.Actor;
import dev.ghostline.ActorComponent;
import dev.ghostline.EndReason;
import dev.ghostline.Networked;
import dev.ghostline.PlayerController;
import dev.ghostline.RpcContext;
import dev.ghostline.Schema;
import dev.ghostline.annotation.Client;
import dev.ghostline.annotation.Condition;
import dev.ghostline.annotation.MaxLength;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.NetMulticast;
import dev.ghostline.annotation.Replicated;
import dev.ghostline.annotation.Server;
import dev.ghostline.annotation.UseMarshalers;
import dev.ghostline.collection.NetMap;
import dev.ghostline.marshal.Marshaler;
import dev.ghostline.marshal.Signature;
import dev.ghostline.marshal.ValueReader;
import dev.ghostline.marshal.ValueWriter;
import dev.ghostline.simulation.stress.Saboteur.Site;
import java.util.concurrent.CompletableFuture;

/** The classes of the stressed game. Calls report to the ledgers, and any of the code may throw. */
final class Troupe {
  static final Schema SCHEMA =
      Schema.of(Agent.class, Stage.class, Prop.class, Trim.class, Bead.class);

  private Troupe() {}

  /** A call's number. If it is poisoned, reading it throws on the side that did not make it. */
  record Ticket(int number, boolean fromServer, boolean poisoned) {
    Ticket {
      if (poisoned && fromServer == (Saboteur.current().side != null)) {
        throw Saboteur.current().strike();
      }
    }
  }

  /** The key of a group or a map. */
  record Key(int value) {
    @Override
    public boolean equals(Object other) {
      Saboteur.visit(Site.KEY);
      return other instanceof Key key && key.value == value;
    }

    @Override
    public int hashCode() {
      Saboteur.visit(Site.KEY);
      return value % 2;
    }
  }

  static final class Seal {}

  static final class SealMarshaler implements Marshaler<Seal> {
    @Override
    public Signature signature() {
      return Signature.variable("seal");
    }

    @Override
    public void write(Seal seal, ValueWriter out) {
      Saboteur.visit(Site.MARSHALER);
      out.writeBoolean(true);
    }

    @Override
    public Seal read(ValueReader in) {
      in.readBoolean();
      Saboteur.visit(Site.MARSHALER);
      return new Seal();
    }
  }

  /** An answer that either end may fail to write or read. */
  record Receipt(Ticket ticket, @UseMarshalers(SealMarshaler.class) Seal seal) {}

  private static Stress stress(Networked where) {
    return where.world().service(Stress.class);
  }

  private static void ranOnClient(Networked where, int lane, Ticket ticket) {
    if (where.world().isClient()) {
      Saboteur.current().side.down.onRun(lane, ticket.number());
    }
    Saboteur.visit(Site.HOOK);
  }

  private static Receipt receipt(Ticket ticket, boolean fromServer) {
    return new Receipt(
        new Ticket(ticket.number(), fromServer, Saboteur.current().strikes(Site.RECORD)),
        new Seal());
  }

  @NetClass
  abstract static class Agent extends PlayerController {
    Guest guest;

    Agent() {
      Saboteur saboteur = Saboteur.current();
      if (saboteur.strikes(Site.CONTROLLER)) {
        if (saboteur.side != null) {
          saboteur.side.controllerThrew = true;
        } else {
          saboteur.serverLacksController = true;
        }
        throw saboteur.strike();
      }
    }

    @Server(reliable = true)
    abstract void serverTell(Ticket ticket, @MaxLength(1 << 26) byte[] load);

    @Server(reliable = true, withValidation = false, lane = 1)
    abstract CompletableFuture<Receipt> serverAsk(Ticket ticket, @MaxLength(1 << 26) byte[] load);

    @Server(reliable = false, withValidation = false)
    abstract void serverUnreliable(@MaxLength(1 << 26) byte[] load);

    @Client(reliable = true)
    abstract void clientTell(Ticket ticket, byte[] load);

    @Client(reliable = true, lane = 2)
    abstract CompletableFuture<Receipt> clientAsk(Ticket ticket, byte[] load);

    @Client(reliable = false)
    abstract void clientUnreliable(byte[] load);

    boolean serverTell_Validate(Ticket ticket, byte[] load) {
      guest.up.onRun(0, ticket.number());
      if (Saboteur.current().strikes(Site.VALIDATE)) {
        guest.validateThrew = true;
        throw Saboteur.current().strike();
      }
      return true;
    }

    void serverTell_Implementation(Ticket ticket, byte[] load) {
      Saboteur.visit(Site.HOOK);
    }

    Receipt serverAsk_Implementation(Ticket ticket, byte[] load) {
      guest.up.onRun(1, ticket.number());
      Saboteur.visit(Site.HOOK);
      return receipt(ticket, true);
    }

    void serverUnreliable_Implementation(byte[] load) {
      Saboteur.visit(Site.HOOK);
    }

    void clientTell_Implementation(Ticket ticket, byte[] load) {
      ranOnClient(this, 0, ticket);
    }

    Receipt clientAsk_Implementation(Ticket ticket, byte[] load) {
      ranOnClient(this, 2, ticket);
      return receipt(ticket, false);
    }

    void clientUnreliable_Implementation(byte[] load) {
      Saboteur.visit(Site.HOOK);
    }
  }

  /** What every player has, and talks to the others through. */
  @NetClass
  abstract static class Stage extends Actor {
    @NetMulticast(reliable = true)
    abstract void shout(Ticket ticket, byte[] load);

    @NetMulticast(reliable = true, lane = 1)
    abstract void shoutAside(Ticket ticket, byte[] load);

    @NetMulticast(reliable = false)
    abstract void shoutUnreliable(byte[] load);

    @Server(reliable = true, withValidation = false, requiresOwnership = false, propagate = true)
    abstract void say(Ticket ticket, @MaxLength(1 << 26) byte[] load);

    void shout_Implementation(Ticket ticket, byte[] load) {
      ranOnClient(this, 0, ticket);
    }

    void shoutAside_Implementation(Ticket ticket, byte[] load) {
      ranOnClient(this, 1, ticket);
    }

    void shoutUnreliable_Implementation(byte[] load) {
      Saboteur.visit(Site.HOOK);
    }

    boolean say_Implementation(RpcContext context, Ticket ticket, byte[] load) {
      if (world().isClient()) {
        ranOnClient(this, 0, ticket);
      } else {
        ((Agent) context.player()).guest.up.onRun(0, ticket.number());
        Saboteur.visit(Site.HOOK);
        stress(this).expectEverywhere(0, ticket.number(), load.length);
      }
      return true;
    }
  }

  @NetClass
  abstract static class Prop extends Actor {
    @Replicated(onRep = "onRep_bulk")
    byte[] bulk = {};

    @Replicated final NetMap<Key, Integer> counts = new NetMap<>();

    @Replicated(condition = Condition.CUSTOM, visibleTo = "isShown")
    @UseMarshalers(SealMarshaler.class)
    Seal seal = new Seal();

    Prop() {
      Saboteur.visit(Site.CONSTRUCTOR);
    }

    boolean isShown(Agent agent) {
      Saboteur.visit(Site.HOOK);
      return true;
    }

    void onRep_bulk() {
      Saboteur.visit(Site.HOOK);
    }

    @NetMulticast(reliable = true)
    abstract void wobble();

    void wobble_Implementation() {
      Saboteur.visit(Site.HOOK);
    }

    @Override
    protected void beginPlay() {
      every(0.5, () -> Saboteur.visit(Site.HOOK));
      Saboteur.visit(Site.HOOK);
    }

    @Override
    protected void tick(float seconds) {
      Saboteur.visit(Site.HOOK);
    }

    @Override
    protected void onOwnerChanged() {
      Saboteur.visit(Site.HOOK);
    }

    @Override
    protected void endPlay(EndReason reason) {
      Saboteur.visit(Site.HOOK);
    }
  }

  @NetClass
  static class Trim extends ActorComponent {
    @Replicated int shade;

    Trim() {
      Saboteur.visit(Site.CONSTRUCTOR);
    }
  }

  /** One link of a long chain of owners. */
  @NetClass
  static class Bead extends Actor {}
}
