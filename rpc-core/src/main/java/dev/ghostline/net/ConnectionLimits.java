package dev.ghostline.net;

/**
 * The {@link Limits} that the two ends of one connection agreed on. Both see the same.
 *
 * @param datagramBytes the largest UDP payload
 * @param unreliableCallBytes the most bytes of an unreliable call's arguments
 * @param serverMessageBytes the largest reliable call or actor's state from server to client
 * @param clientMessageBytes the largest reliable call from client to server
 * @param collectionElements the most elements of a client's collection that has no other bound
 * @param nesting how deep records and collections may nest
 * @param propagateBytesPerSecond what the client's propagating calls may carry
 */
public record ConnectionLimits(
    int datagramBytes,
    int unreliableCallBytes,
    int serverMessageBytes,
    int clientMessageBytes,
    int collectionElements,
    int nesting,
    int propagateBytesPerSecond) {}
