#!/usr/bin/env bash
# Usage: measure.sh [COMPILER [FLAGS...]]. Prints the best of three CPU times for each file.
set -euo pipefail
cd "$(dirname "$0")"
(($# > 0)) || set -- g++ -O2
TIMEFORMAT=%U
for file in stock_layer our_layer; do
  for _ in 1 2 3; do
    { time "$@" -std=c++20 -DVIENNACL_WITH_{OPENCL,EIGEN} -DCL_TARGET_OPENCL_VERSION=300 -I../.. \
      -isystem /usr/include/eigen3 -c $file.cpp -o /dev/null; } 2>&1
  done | sort -n | sed -n "1s/^/${file}_seconds /p"
done
