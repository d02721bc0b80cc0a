// The bits run along x. The x factors go straight to registers, and the y factors through a panel.
#define X_SUMS X_WIDTH
#define PLACE(j, i) ((j)*X_TILE + x_first + (i))
#define FETCHES (Y_TILE * Z_TILE / GROUP_SIZE)

// The four lines come in one load: a compiler would move single ones under each term's condition.
INLINE void add_step(float sums[Y_UNROLL][X_SUMS], float8 x_factors, const SHARED float* y_panel,
                     const SHARED uint* mask, uint shift, bool carefully) {
  const uint4 words = *(const SHARED uint4*)mask;
  const float4 y_factors = *(const SHARED float4*)y_panel;
#pragma unroll
  for (uint j = 0; j < Y_UNROLL; ++j) {
    const uint bits = LANE(uint, words, j) >> shift;
#pragma unroll
    for (uint i = 0; i < X_SUMS; ++i) {
      sums[j][i] = add_term(sums[j][i], bits & 1u << i, LANE(float, x_factors, i),
                            LANE(float, y_factors, j), carefully);
    }
  }
}

KERNEL void statement($parameters) {
  $beginning;
  SHARED float y_panel[Z_TILE * Y_TILE] ALIGNED;
  const uint x = min(x_first, x_last);
  const uint z_first = z_item * Z_STEPS;
  const SHARED uint* words = $mask + x / 32 * MASK_PITCH;

  for (ulong z_origin = 0; z_origin < grid.z_size; z_origin += Z_TILE) {
    const uint z_count = min(grid.z_size - z_origin, (ulong)Z_TILE);
    float fetched[FETCHES];
#pragma unroll
    for (uint n = 0; n < FETCHES; ++n) {
      const uint place = item + n * GROUP_SIZE;
      const uint y = min(place % Y_TILE, y_count - 1), z = min(place / Y_TILE, z_count - 1);
      $compute_y;
      fetched[n] = $y_factor;
    }
    $stage_mask;
#pragma unroll
    for (uint n = 0; n < FETCHES; ++n) {
      y_panel[item + n * GROUP_SIZE] = fetched[n];
      if (!isfinite(BARE(0.f, fetched[n]))) atomic_or(&needs_care, 1);
    }
    SYNCHRONIZE();

    if (z_first + Z_STEPS <= z_count && !needs_care) {
      float8 x_factors[Z_STEPS];
#pragma unroll
      for (uint step = 0; step < Z_STEPS; ++step) {
        const uint z = z_first + step;
        $compute_x;
        x_factors[step] = $x_factor;
      }
#pragma unroll
      for (uint step = 0; step < Z_STEPS; ++step) {
        const uint line = (z_first + step) * Y_TILE;
        add_step(sums, x_factors[step], y_panel + line, words + line, x % 32, false);
      }
    } else {
#pragma unroll 1
      for (uint z = z_first; z < min(z_first + Z_STEPS, z_count); ++z) {
        $compute_x;
        add_step(sums, $x_factor, y_panel + z * Y_TILE, words + z * Y_TILE, x % 32, true);
      }
    }
    SYNCHRONIZE();
  }
  $ending;
}
