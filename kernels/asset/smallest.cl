// The $kept smallest tails so far, ascending. A NaN would be lost among them, so `sum` keeps it.
typedef struct {
  $S$N tails[$kept], sum;
} smallest_$tag$S$N;

INLINE void start_smallest_$tag$S$N(smallest_$tag$S$N* kept) {
#pragma unroll $unroll
  for (int j = 0; j < $kept; ++j) kept->tails[j] = 1;
  kept->sum = 0;
}

INLINE void offer_$tag$S$N(smallest_$tag$S$N* kept, $S$N tail) {
#pragma unroll $unroll
  for (int j = $kept - 1; j > 0; --j) {
    kept->tails[j] = lesser_$S$N(kept->tails[j], greater_$S$N(kept->tails[j - 1], tail));
  }
  kept->tails[0] = lesser_$S$N(kept->tails[0], tail);
  kept->sum += tail;
}
