// Zeroes the lanes from `count` on, which a temporary's padding leaves uninitialised.
INLINE $S$N blank_padding_$S$N($S$N packet, uint count) {
  for (uint lane = count; lane < $N; ++lane) LANE($S, packet, lane) = 0;
  return packet;
}
