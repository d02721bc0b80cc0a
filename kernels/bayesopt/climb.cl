// A work-group takes one start a step uphill in the unit cube, and keeps its best set so far.
//
// The rule is Rprop (Riedmiller and Braun, 1993): a coordinate's stride grows while its slope keeps
// its sign, and shrinks when that turns. The slopes' sizes play no part, so a point that adds next
// to nothing moves as fast as the one that matters most.
KERNEL void statement(ulong is_first, ulong size, ulong pitch, const __global real* values,
                      const __global real* gradients, __global real* points, __global real* peaks,
                      __global real* all_states) {
  const ulong start = get_group_id(0);
  __global real* height = all_states + start * (1 + 2 * size);
  __global real* strides = height + 1;
  __global real* headings = strides + size;
  const bool is_higher = is_first || values[start] > *height;
  PUBLISH();
  if (is_higher && get_local_id(0) == 0) *height = values[start];
  EACH(at, size) {
    const real here = points[start * pitch + at];
    if (is_higher) peaks[start * pitch + at] = here;
    const real heading = sign(gradients[start * pitch + at]);
    const real turn = is_first ? 0 : heading * headings[at];
    const real factor = turn > 0 ? 1.2f : turn < 0 ? 0.5f : 1;
    const real stride = is_first ? 0.01f : fmin(factor * strides[at], (real)0.1);
    strides[at] = stride;
    headings[at] = turn < 0 ? 0 : heading;
    points[start * pitch + at] = clamp(here + headings[at] * stride, (real)0, (real)1);
  }
}
