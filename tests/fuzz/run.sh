#!/usr/bin/env bash
# Usage: run.sh [SECONDS [READER...]]. Fuzzes each reader for that long under ASan and UBSan.
# The corpus stays in build/fuzz/. Mend a finding, and copy it to findings/READER.WHAT.
# The seeds are our own; those named npy_* were saved with NumPy.
set -euo pipefail
cd "$(dirname "$0")/../.."
out=build/fuzz
mkdir -p $out
sources=(viennacl_ext/io/*.cpp viennacl_ext/runtime/capacity.cpp tests/fuzz/fuzz_reader.cpp)
printf '#include "%s"\n' "${sources[@]}" | grep -v graph_writer >$out/all.cpp
ccache clang++ -std=c++20 -O1 -g -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all \
  -D_GLIBCXX_ASSERTIONS -DVIENNACL_WITH_OPENCL -I. -Itests -isystem /usr/include/eigen3 -c $out/all.cpp -o $out/all.o
clang++ -fsanitize=fuzzer,address,undefined $out/all.o -lOpenCL -lz -o $out/fuzz-reader

readers=("${@:2}")
((${#readers[@]} > 0)) || mapfile -t readers < <(basename -a tests/fuzz/seeds/*)
status=0
for reader in "${readers[@]}"; do
  mkdir -p "$out/$reader"
  cp "tests/fuzz/seeds/$reader" "$out/$reader"
  VX_FUZZ_READER=$reader $out/fuzz-reader "$out/$reader" -max_total_time="${1:-60}" -max_len=512 -timeout=2 \
    -malloc_limit_mb=16 -dict=tests/fuzz/words.dict -artifact_prefix="$out/$reader." >"$out/$reader.log" 2>&1 || status=1
  echo "$reader: $(grep -E '^Done|what\(\)|^SUMMARY|written to' "$out/$reader.log")"
done
exit $status
