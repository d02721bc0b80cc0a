#define LITERAL_32(number) number##f
#define LITERAL_64(number) number

// Entry m is the binomial coefficient C($kept - 1 + m, m), padded with zeros to a multiple of 4.
__constant $S series_$tag$S$N[] = {$series};

// The probability that the j-th smallest of n uniform numbers is at most the j-th tail, for each j.
// below[c] is the probability that c of them lie below the level so far with no condition failed;
// once d do, all the later conditions hold. No term is negative, so tiny results stay accurate.
INLINE $S$N joint_tail_of_$tag$S$N(smallest_$tag$S$N* kept, $S least) {
  enum { n = $cells, d = $kept };
  $S$N below[d] = {1};
  $S$N joint = 0, level = 0;
  for (int j = 0; j < d; ++j) {
    const $S$N next = at_least_$S$N(kept->tails[0], least);
    // Each number that lay above the level lies below the next with probability r.
    const $S$N r = next > level ? (next - level) / (1 - level) : 0;
    const $S$N s = next > level ? (1 - next) / (1 - level) : 1;
    level = next;

    // Four sums by Horner's rule, since one would wait for each of its own steps.
    const $S$N ss = s * s;
    $S$N sums[4] = {($S$N)0};
    for (int m = (n - d) / 4 * 4; m >= 0; m -= 4) {
#pragma unroll
      for (int k = 0; k < 4; ++k) sums[k] = fma(sums[k], ss * ss, ($S$N)series_$tag$S$N[m + k]);
    }
    $S$N all_missing = fma(fma(sums[3], s, sums[2]), ss, fma(sums[1], s, sums[0]));
    $S$N power = 1;  // s^(n - d + 1)
#pragma unroll
    for (int bit = 12; bit >= 0; --bit)
      power = (n - d + 1) >> bit & 1 ? power * power * s : power * power;

    // Those that reach d: any state with d more, and the higher states with fewer.
    $S$N fewer = power, higher = 0;
#pragma unroll $unroll
    for (int k = 1; k < d; ++k) {
      higher += below[d - k];
      fewer *= r * (($S)(n - d + k) / k);
      joint = fma(fewer, higher, joint);
      all_missing *= r;
    }
    joint = fma(all_missing * r, higher + below[0], joint);

#pragma unroll $unroll
    for (int e = d - 1; e >= 0; --e, power *= s) {
      $S$N sum = below[0];
#pragma unroll $unroll
      for (int c = 1; c <= e; ++c) sum = fma(sum, r * (($S)(n - c + 1) / (e - c + 1)), below[c]);
      below[e] = e > j ? sum * power : 0;
    }
    // Shifting, rather than indexing by j, keeps the tails in registers.
#pragma unroll $unroll
    for (int k = 1; k < d; ++k) kept->tails[k - 1] = kept->tails[k];
  }
  return kept->sum == kept->sum ? lesser_$S$N(1, joint) : NAN;
}
