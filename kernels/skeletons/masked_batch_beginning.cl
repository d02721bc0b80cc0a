$prologue;
SHARED float $totals[Z_ITEMS / 2 * PLACES] ALIGNED;
SHARED uint needs_care;
const uint z_item = item / (X_ITEMS * Y_ITEMS);
float sums[Y_UNROLL][X_SUMS] = {{0}};
if (item == 0) needs_care = 0;
SYNCHRONIZE();
$stage_result_masks;
