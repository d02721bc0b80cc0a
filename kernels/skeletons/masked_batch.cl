// Sums over z of an x factor times a y factor, under a generated mask of all three axes. Such work
// is bound by arithmetic, so a work-item keeps a block of sums in registers from first to last, and
// spends one predicated multiply-add on a term. The kernels differ in where the mask's bits run.
#define Z_STEPS (Z_TILE / Z_STRIDE)
#define MASK_PITCH $mask_pitch

// A factor that the mask does not cover, or 0. In a dropped term it is multiplied by 0, which
// matters only if it is not finite. A group that meets such a factor goes on `carefully`.
#define BARE(x_factor, y_factor) $bare

INLINE float add_term(float sum, uint kept, float x_factor, float y_factor, bool carefully) {
  if (carefully && !kept) return fma(0.f, BARE(x_factor, y_factor), sum);
  return kept ? fma(x_factor, y_factor, sum) : sum;
}

$kernel;
