package dev.ghostline.internal.description;

import java.util.List;

/**
 * What a save holds of a class. The three lists of its members are in one order.
 *
 * @param description its saved members, as properties
 */
public record SavedClass<P, C>(ClassDescription description, List<P> properties, List<C> codecs) {}
