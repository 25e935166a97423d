package dev.ghostline.browser.tests;

import dev.ghostline.PlayerController;
import dev.ghostline.annotation.Client;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.Server;
import java.util.concurrent.CompletableFuture;

/** Calls with results, in both directions. */
@NetClass
abstract class Guest extends PlayerController {
  @Server(reliable = true, withValidation = false)
  abstract CompletableFuture<Parcel> serverEcho(Parcel parcel);

  @Server(reliable = true, withValidation = false)
  abstract CompletableFuture<String> serverRead(Parcel parcel);

  @Client(reliable = true)
  abstract CompletableFuture<String> clientRead(Parcel parcel);

  /** With the index out of bounds, it shows that an exception ends only the call. */
  @Client(reliable = true)
  abstract CompletableFuture<Integer> clientPick(int index);

  Parcel serverEcho_Implementation(Parcel parcel) {
    return parcel;
  }

  String serverRead_Implementation(Parcel parcel) {
    return parcel.fullText();
  }

  String clientRead_Implementation(Parcel parcel) {
    return parcel.fullText();
  }

  int clientPick_Implementation(int index) {
    int[] numbers = {7};
    return numbers[index];
  }
}
