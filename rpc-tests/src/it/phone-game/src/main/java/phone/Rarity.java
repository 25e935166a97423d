package phone;

/** Not in the order of its names, which is the order on the wire. */
enum Rarity {
  RARE,
  COMMON,
  EPIC
}
