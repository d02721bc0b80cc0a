// One group sorts the rough codes of SAMPLES entries, spread by the golden ratio.
KERNEL void statement(uint entries, const __global uint* weights, uint kind,
                      __global uint* sorted) {
  SHARED uint codes[SAMPLES];
  for (uint n = get_local_id(0); n < SAMPLES; n += GROUP_SIZE) {
    codes[n] = rough_code_of(bits_at(weights, kind, mul_hi(n * 0x9e3779b9u, entries)), kind);
  }
  SYNCHRONIZE();
  for (uint n = get_local_id(0); n < SAMPLES; n += GROUP_SIZE) {
    uint rank = 0;
    for (uint other = 0; other < SAMPLES; ++other) {
      rank += upsample(codes[other], other) < upsample(codes[n], n);
    }
    sorted[rank] = codes[n];
  }
}
