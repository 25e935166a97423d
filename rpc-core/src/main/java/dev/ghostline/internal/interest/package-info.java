/** Who gets what: which actors are relevant to which players, and which matter most. */
@NullMarked
package dev.ghostline.internal.interest;

import org.jspecify.annotations.NullMarked;
