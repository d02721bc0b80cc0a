const grid_t grid = passed.grid;
const uint item = get_local_id(0);
#ifdef Z_TILE
const uint tile = (uint)get_group_id(0) % grid.tiles;
#else
const uint tile = get_group_id(0);
#endif
const ulong x_origin = (ulong)(tile % grid.x_tiles) * grid.x_span;
const ulong y_origin = (ulong)(tile / grid.x_tiles) * grid.y_span;
const uint x_count = min((uint)min(grid.x_size - x_origin, (ulong)grid.x_span), X_TILE);
const uint y_count = min((uint)min(grid.y_size - y_origin, (ulong)grid.y_span), Y_TILE);
const uint x_first = item / X_ITEM_PITCH % X_ITEMS * X_ITEM_SPACING;
const uint y_first = item / Y_ITEM_PITCH % Y_ITEMS * Y_UNROLL;
// Unrolled reads past the tile's edge repeat its last packet, and their results are dropped.
const uint x_last = (x_count - 1) / X_WIDTH * X_WIDTH;
