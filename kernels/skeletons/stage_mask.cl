// Fill $stage in units of $bits bits, $lines line(s) at a time.
for (uint n = item * $lines; n < ($count + $bits - 1) / $bits * $places; n += GROUP_SIZE * $lines) {
  const ulong unit = $origin / $bits + n / $places;
  const uint place = n % $places;
  const uint$N lane = place + $lane_index;
  SHARED uint* words = $stage + (uint)unit * $bits % $window / 32 * $pitch + place;
  if ($inside) {
    $fill;
  }
}
