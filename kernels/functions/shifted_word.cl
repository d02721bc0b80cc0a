// Word `index` of a mask that starts at any bit of the word at `words`.
INLINE uint shifted_word(const __global uint* words, long index, layout_t mask) {
  const long last = (mask.capacity - 1) / 32 - mask.offset / 32;
  return upsample(words[min(index + 1, last)], words[index]) >> mask.offset % 32;
}
