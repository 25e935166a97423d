# The test's internet, which is the namespace that sources this, and the homes on it.
# Line N has 198.18.N.0/24 and 2001:db8:N::/48, from the ranges for tests and for documents.

lines=0

inside() {
  ip netns exec "$@"
}

new_space() {
  ip netns add "$1"
  inside "$1" sysctl -qw net.ipv4.ip_forward=1 net.ipv6.conf.all.forwarding=1 net.ipv6.conf.default.accept_dad=0
  ip -n "$1" link set lo up
}

# Everything that crosses the internet passes once through the device "delay".
new_internet() {
  sysctl -qw net.ipv4.ip_forward=1 net.ipv6.conf.all.forwarding=1 net.ipv6.conf.default.accept_dad=0 \
    net.ipv4.conf.all.rp_filter=0 net.ipv4.conf.default.rp_filter=0
  ip link set lo up
  ip tuntap add delay mode tun
  ip link set delay up txqueuelen 10000
  ip route add default dev delay table 100
  ip -6 route add default dev delay table 100
}

# NAME: a machine with a public address, 198.18.$lines.2.
new_line() {
  lines=$((lines + 1))
  new_space "$1"
  ip link add name "line$lines" type veth peer name wan netns "$1"
  ip addr add "198.18.$lines.1/24" dev "line$lines"
  ip link set "line$lines" up
  ip rule add iif "line$lines" lookup 100
  ip -n "$1" addr add "198.18.$lines.2/24" dev wan
  ip -n "$1" link set wan up
  ip -n "$1" route add default via "198.18.$lines.1"
}

# ROUTER NETWORK MASQUERADE [RULE]: makes a machine the router of NETWORK.0/24.
make_router() {
  ip -n "$1" link add name lan type bridge
  ip -n "$1" addr add "$2.1/24" dev lan
  ip -n "$1" link set lan up
  # Without the input rule, a probe that comes early takes the port, and no punch works.
  inside "$1" nft -f - <<EOF
table ip nat {
  chain inbound { type nat hook prerouting priority dstnat; ${4:-}
  }
  chain outbound { type nat hook postrouting priority srcnat; oifname wan $3; }
}
table inet firewall {
  chain input { type filter hook input priority filter; iifname wan ct state new drop; }
  chain forward { type filter hook forward priority filter; ct status dnat accept; iifname wan ct state new drop; }
}
EOF
}

# NAME ROUTER NETWORK NUMBER: a machine at NETWORK.NUMBER.
new_machine() {
  new_space "$1"
  ip -n "$2" link add name "port$4" type veth peer name wan netns "$1"
  ip -n "$2" link set "port$4" master lan up
  ip -n "$1" addr add "$3.$4/24" dev wan
  ip -n "$1" link set wan up
  ip -n "$1" route add default via "$3.1"
}

# NAME KIND: a machine at 192.168.1.2, as in so many homes, behind its routers.
new_home() {
  local router=$1-router
  new_line "$router"
  case $2 in
    forwarded) make_router "$router" 192.168.1 masquerade "iifname wan udp dport 7000-7777 dnat to 192.168.1.2" ;;
    plain) make_router "$router" 192.168.1 masquerade ;;
    random | ipv6) make_router "$router" 192.168.1 "masquerade random" ;;
    double)
      make_router "$router" 100.64.0 masquerade
      new_machine "$1-inner" "$router" 100.64.0 2
      router=$1-inner
      make_router "$router" 192.168.1 masquerade
      ;;
  esac
  new_machine "$1" "$router" 192.168.1 2
  if [ "$2" = ipv6 ]; then
    local prefix=2001:db8:$lines
    ip addr add "$prefix::1/64" dev "line$lines"
    ip -6 rule add iif "line$lines" lookup 100
    ip route add "$prefix:1::/64" via "$prefix::2"
    ip -n "$router" addr add "$prefix::2/64" dev wan
    ip -n "$router" addr add "$prefix:1::1/64" dev lan
    ip -n "$router" route add default via "$prefix::1"
    ip -n "$1" addr add "$prefix:1::2/64" dev wan
    ip -n "$1" route add default via "$prefix:1::1"
  fi
}

# NAME: its outer router gets another address, which also ends its mappings.
rebind() {
  local network
  network=$(ip -n "$1-router" -4 -brief addr show wan | grep -o '198\.18\.[0-9]*')
  ip route add blackhole "$network.2"
  ip -n "$1-router" -4 addr flush dev wan
  ip -n "$1-router" addr add "$network.3/24" dev wan
  ip -n "$1-router" route add default via "$network.1"
}

# ADDRESS: lets through only what goes to or comes from it.
cut_all_but() {
  nft -f - <<EOF
table inet cut {
  chain forward { type filter hook forward priority filter; policy drop; ip saddr $1 accept; ip daddr $1 accept; }
}
EOF
}

mend() {
  nft delete table inet cut
}
