#!/usr/bin/env bash
# Usage: spikes_reference.sh PROGRAM. Compares with Brian2's spikes in $VIENNACL_EXT_REFERENCE.
# shellcheck source=tests/programs/testing.sh
source "$(dirname "$0")/testing.sh"
reference=${VIENNACL_EXT_REFERENCE:-}/spikes
[[ -f $reference/neurons.txt ]] || skip "VIENNACL_EXT_REFERENCE names no folder with spikes/"

for run in hold free; do
  options=()
  while read -r name value; do
    case $name in
      neurons) ;;
      hold) [[ $value == 0 ]] || options+=(--hold) ;;
      *) options+=("--${name//_/-}" "$value") ;;
    esac
  done <"$reference/${run}_params.txt"
  for strategy in ordered fastest local-atomics global-atomics; do
    "$1" "$reference/neurons.txt" "${options[@]}" --strategy $strategy --out "$work/spikes" --potentials "$work/v"
    cmp "$work/spikes" "$reference/${run}_spikes.txt"
    paste "$work/v" "$reference/${run}_final_v.txt" |
      awk '!/^#/ && !(NF == 2 && ($1 - $2) ^ 2 <= 1e-24) { exit 1 }' || fail "$run, $strategy: other potentials"
  done
done
