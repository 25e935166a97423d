# Sums up the lines that the guests wrote, and fails unless every figure is right.

# A random router's port cannot be told in advance, so its peer must let any port in.
function canPunch(host, guest) {
  if (host == "hidden") return 0
  return guest == "neighbour" || host == "forwarded" || guest == "forwarded" || (host != "random" && guest != "random")
}

function median(values, count,    i, j, swap) {
  for (i = 2; i <= count; i++)
    for (j = i; j > 1 && values[j - 1] > values[j]; j--) {
      swap = values[j]; values[j] = values[j - 1]; values[j - 1] = swap
    }
  return (values[int((count + 1) / 2)] + values[int(count / 2) + 1]) / 2
}

{
  print "  " $0
  split("", pair)
  for (i = 1; i <= NF; i++) { split($i, field, "="); pair[field[1]] = field[2] }
  pairs++
  if (pair["path"] == "NONE") next
  times[++connected] = pair["join_ms"] + 0
  missed += canPunch(pair["host"], pair["guest"]) && (pair["path"] != "DIRECT" || pair["mend"] != "DIRECT")
  disconnects += pair["cut"] == "NONE" || pair["rebind"] == "NONE" || pair["mend"] == "NONE"
  # Either would show that the test does not test what it says.
  unexpected += (pair["guest"] != "neighbour" && pair["cut"] == "DIRECT") || (pair["host"] == "hidden" && pair["path"] == "DIRECT")
}

END {
  printf "pairs=%d\nconnected_percent=%d\nmissed_direct=%d\ndisconnects=%d\njoin_round_trips=%.1f\n",
    pairs, 100 * connected / pairs, missed, disconnects, median(times, connected) / roundTripMs
  if (unexpected) print "A pair was direct where no direct path should be."
  exit connected < pairs || missed || disconnects || unexpected
}
