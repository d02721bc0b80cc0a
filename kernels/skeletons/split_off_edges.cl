// The whole group decides as one, or neighbours would wait for each other to run both branches.
if (x - x_first + X_STRIDE <= x_count && y - y_first + Y_STRIDE <= y_count) {
  $inside;
} else {
  $at_edge;
}
