#!/usr/bin/env bash
# Usage: asset_reference.sh PROGRAM. Passes each case's parameters as options.
# shellcheck source=tests/programs/testing.sh
source "$(dirname "$0")/testing.sh"
reference=${VIENNACL_EXT_REFERENCE:-}/asset
[[ -d $reference ]] || skip "VIENNACL_EXT_REFERENCE names no folder with asset/"

for folder in "$reference"/*/; do
  options=(--tails poisson --alpha 1)
  while IFS='=' read -r name value; do
    [[ $name =~ ^(n_bins_.|filter_n|n_clusters)$ ]] || options+=("--${name//_/-}" "$value")
    [[ $value != given ]] || options+=(--rates-i "$folder/rates_i.txt")
  done <"$folder/params.txt"
  "$1" "$folder/spikes.txt" "${options[@]}" --out "$work"
  for name in imat mask cmat sse; do cmp "$work/$name.txt" "$folder/$name.txt"; done
  paste <(tr ' ' '\n' <"$work/jtail.txt") <(tr ' ' '\n' <"$folder/jtail_exact.txt") |
    awk '!(NF == 2 && ($1 / $2 - 1) ^ 2 <= 1e-22) { exit 1 }' || fail "$folder: other joint tails"
done
