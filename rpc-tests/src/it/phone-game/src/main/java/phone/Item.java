package phone;

import org.jspecify.annotations.Nullable;

record Item(String name, Rarity rarity, @Nullable String engraving) {}
