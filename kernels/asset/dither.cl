// Moves each spike by up to `reach` and sets its bit in a mask whose bins are `pitch` words apart.
// Positions count 2^-32 bins: integers give the same surrogate on every device.
KERNEL void statement(const __global long* positions, const __global uint* neurons, ulong spikes,
                      ulong reach, ulong begin, ulong end, uint2 seed, uint axis, uint surrogate,
                      __global uint* bits, ulong pitch) {
  const ulong first = get_group_id(0) * GROUP_SIZE * RUN;
  for (ulong spike = first + get_local_id(0); spike < min(first + GROUP_SIZE * RUN, spikes);
       spike += GROUP_SIZE) {
    uint words[4] = {spike, spike >> 32, surrogate, axis};
    philox_uint(words, seed);
    const ulong moved = positions[spike] - reach + mul_hi(upsample(words[0], words[1]), 2 * reach);
    if (moved - begin >= end - begin) continue;
    atomic_or(bits + (moved >> 32) * pitch + neurons[spike] / 32, 1u << neurons[spike] % 32);
  }
}
