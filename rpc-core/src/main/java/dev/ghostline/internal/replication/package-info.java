/**
 * State: versions of each actor on the server, their differences on the wire, and replicas on
 * clients.
 */
@NullMarked
package dev.ghostline.internal.replication;

import org.jspecify.annotations.NullMarked;
