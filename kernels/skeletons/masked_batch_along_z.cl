// The bits run along z, a word of them for each work-item. Both factors go through panels, whose
// pitch and interleaved lines avoid bank conflicts.
#define X_SUMS X_UNROLL
#define X_AT(i) (item % X_ITEMS + (i)*X_ITEMS)
#define Y_AT(j) (item / X_ITEMS % Y_ITEMS + (j)*Y_ITEMS)
#define PLACE(j, i) (Y_AT(j) * X_TILE + X_AT(i))
#define PANEL_PITCH (Z_TILE + 4)
// The tile is square, and these many work-items fetch each of its lines.
#define FETCHERS (GROUP_SIZE / X_TILE)
#define FETCHES (Z_TILE / 4 / FETCHERS)
#define Z_FETCHED(n) ((item % FETCHERS + (n)*FETCHERS) * 4)

INLINE void add_step(float sums[Y_UNROLL][X_SUMS], const SHARED float* x_panel,
                     const SHARED float* y_panel, const SHARED uint* words, uint z) {
  const uint item = get_local_id(0);
  float4 x_factors[X_SUMS][2], y_factors[Y_UNROLL][2];
#pragma unroll
  for (uint part = 0; part < 2; ++part) {
#pragma unroll
    for (uint i = 0; i < X_SUMS; ++i) {
      x_factors[i][part] = *(const SHARED float4*)&x_panel[X_AT(i) * PANEL_PITCH + z + 4 * part];
    }
#pragma unroll
    for (uint j = 0; j < Y_UNROLL; ++j) {
      y_factors[j][part] = *(const SHARED float4*)&y_panel[Y_AT(j) * PANEL_PITCH + z + 4 * part];
    }
  }
#pragma unroll
  for (uint j = 0; j < Y_UNROLL; ++j) {
#pragma unroll
    for (uint i = 0; i < X_SUMS; ++i) {
      const uint bits = words[PLACE(j, i)] >> z % 32;
#pragma unroll
      for (uint n = 0; n < Z_WIDTH; ++n) {
        sums[j][i] = add_term(sums[j][i], bits & 1u << n, LANE(float, x_factors[i], n),
                              LANE(float, y_factors[j], n), false);
      }
    }
  }
}

KERNEL void statement($parameters) {
  $beginning;
  SHARED float x_panel[X_TILE * PANEL_PITCH] ALIGNED;
  SHARED float y_panel[Y_TILE * PANEL_PITCH] ALIGNED;
  const uint z_first = z_item * 32;
  const SHARED uint* words = $mask + z_item * MASK_PITCH;
  const uint fetched_line = item / FETCHERS;

  for (ulong z_origin = 0; z_origin < grid.z_size; z_origin += Z_TILE) {
    const uint z_count = min(grid.z_size - z_origin, (ulong)Z_TILE);
    float4 x_fetched[FETCHES], y_fetched[FETCHES];
#pragma unroll
    for (uint n = 0; n < FETCHES; ++n) {
      const uint x = min(fetched_line, x_count - 1), y = min(fetched_line, y_count - 1);
      const uint z = min(Z_FETCHED(n), (z_count - 1) / 4 * 4);
      {
        $compute_x;
        x_fetched[n] = $x_factor;
      }
      $compute_y;
      y_fetched[n] = $y_factor;
    }
    $stage_mask;
    float4 zeros = 0;
#pragma unroll
    for (uint n = 0; n < FETCHES; ++n) {
      const uint place = fetched_line * PANEL_PITCH + Z_FETCHED(n);
      *(SHARED float4*)&x_panel[place] = x_fetched[n];
      *(SHARED float4*)&y_panel[place] = y_fetched[n];
      zeros = fma((float4)0, (float4)BARE(x_fetched[n], y_fetched[n]), zeros);
    }
    if (isnan(zeros.x + zeros.y + zeros.z + zeros.w)) atomic_or(&needs_care, 1);
    SYNCHRONIZE();

    if (z_first + 32 <= z_count && !needs_care) {
#pragma unroll
      for (uint step = 0; step < Z_STEPS; ++step) {
        add_step(sums, x_panel, y_panel, words, z_first + step * Z_WIDTH);
      }
    } else {
#pragma unroll 1
      for (uint z = z_first; z < min(z_first + 32, z_count); ++z) {
#pragma unroll
        for (uint n = 0; n < Y_UNROLL * X_SUMS; ++n) {
          const uint j = n / X_SUMS, i = n % X_SUMS;
          sums[j][i] = add_term(sums[j][i], words[PLACE(j, i)] & 1u << z % 32,
                                x_panel[X_AT(i) * PANEL_PITCH + z],
                                y_panel[Y_AT(j) * PANEL_PITCH + z], true);
        }
      }
    }
    SYNCHRONIZE();
  }
  $ending;
}
