/* Reliable calls over ENet on loopback, 50 a flush. Takes the milliseconds to ramp up and to
 * measure, and prints the calls a second. It fails if one is lost, changed or out of order. */
#include <enet/enet.h>
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BATCH = 50, MOST_IN_FLIGHT = 200 * BATCH };

typedef struct { int number; float x, y, z; } Fire;

static atomic_int delivered;

static Fire fire(int number) { return (Fire){number, 12.5f, -3.25f, 80.125f}; }

static void *receive(void *server) {
  for (ENetEvent event;;) {
    if (enet_host_service(server, &event, 1) > 0 && event.type == ENET_EVENT_TYPE_RECEIVE) {
      Fire expected = fire(atomic_load_explicit(&delivered, memory_order_relaxed));
      if (memcmp(event.packet->data, &expected, sizeof expected) != 0) exit(1);
      atomic_store_explicit(&delivered, expected.number + 1, memory_order_release);
      enet_packet_destroy(event.packet);
    }
  }
}

static void pump(ENetPeer *peer, unsigned milliseconds) {
  static int sent;
  for (enet_uint32 start = enet_time_get(); enet_time_get() - start < milliseconds;) {
    if (sent - delivered < MOST_IN_FLIGHT) {
      for (int i = 0; i < BATCH; i++) {
        Fire call = fire(sent++);
        enet_peer_send(peer, 0, enet_packet_create(&call, sizeof call, ENET_PACKET_FLAG_RELIABLE));
      }
    } else {
      sched_yield();
    }
    enet_host_service(peer->host, NULL, 0);
  }
}

int main(int count, char **arguments) {
  ENetAddress loopback = {0};
  if (count != 3 || enet_initialize() != 0 || enet_address_set_host_ip(&loopback, "127.0.0.1") != 0) return 2;
  ENetHost *server = enet_host_create(&loopback, 1, 1, 0, 0);
  ENetHost *client = enet_host_create(&loopback, 1, 1, 0, 0);
  pthread_t receiver;
  if (!server || !client || pthread_create(&receiver, NULL, receive, server) != 0) return 2;
  ENetPeer *peer = enet_host_connect(client, &server->address, 1, 0);
  ENetEvent event;
  if (enet_host_service(client, &event, 5000) <= 0 || event.type != ENET_EVENT_TYPE_CONNECT) return 2;
  pump(peer, (unsigned)atoi(arguments[1]));
  int before = delivered;
  pump(peer, (unsigned)atoi(arguments[2]));
  printf("%f\n", (delivered - before) * 1000.0 / atoi(arguments[2]));
  return 0;
}
