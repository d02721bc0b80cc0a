// Turns unsigned (MODE 0), signed (1) or floating (2) keys into unsigned codes of the same order,
// in which the two zeros are equal and NaNs come last, and stores each code's word at `shift`. The
// lowest word is sorted first, so it numbers the keys; the next is taken in the order so far.
KERNEL void statement(const __global $A* keys, ulong keys_offset, ulong size, ulong shift,
                      __global uint* codes, __global uint* order, ulong order_offset) {
  const $B sign = ~(~($B)0 >> 1);
  FOR_OWN_SHARE(n, size) {
    const $A key = keys[keys_offset + (shift == 0 ? n : order[order_offset + n])];
    // Comparing the key with 0 would hold for subnormals too on some devices.
    const $B bits = as_$B(key);
    const $B floating = key != key ? ~($B)0 : bits > sign ? ~bits : bits | sign;
    codes[n] = (MODE == 0 ? bits : MODE == 1 ? bits ^ sign : floating) >> shift;
    if (shift == 0) order[order_offset + n] = n;
  }
}
