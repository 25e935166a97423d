/** What a player sees and presses, with nothing that ties it to a desktop or a browser. */
@NullMarked
package dev.ghostline.examples.raft.view;

import org.jspecify.annotations.NullMarked;
