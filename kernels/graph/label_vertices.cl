// A set's label is the number of roots before its own. `count` may be null.
KERNEL void statement(uint vertices, const __global uint* restrict root,
                      const __global uint* restrict roots_up_to, __global uint* restrict labels,
                      ulong labels_offset, __global uint* count) {
  FOR_EACH(vertex, vertices) labels[labels_offset + vertex] = roots_up_to[root[vertex]] - 1;
  if (count && get_global_id(0) == 0) *count = roots_up_to[vertices - 1];
}
