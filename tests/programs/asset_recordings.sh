#!/usr/bin/env bash
# Usage: asset_recordings.sh PROGRAM. One recording on several clocks and in several forms.
# shellcheck source=tests/programs/testing.sh
source "$(dirname "$0")/testing.sh"
program=$1
options=(--filter-length 7 --filter-width 2 --test-surrogates 19 --no-matrices)

# At 30 kHz, with 90 samples in a bin: 60 units, numbered 0, 10, 20 and so on, fire 12 times each at
# random. Six groups of six also fire in turn, on the edges of the bins from 60 on and from 210 on.
awk 'BEGIN {
  for (n = 0; n < 60; ++n) {
    for (k = 0; k < 12; ++k) print 10 * n, (state = (state * 75 + 74) % 65537) % 27000
    for (k = 0; k < 2 && n < 36; ++k) print 10 * n, 90 * (60 + 150 * k + int(n / 6))
  } }' | sort -n -k 2 >"$work/samples"

# Usage: analyse NAME ARGUMENT...
analyse() { "$program" "${@:2}" "${options[@]}" --out "$work/$1"; }
# Usage: events NAME ORIGIN UNITS_PER_SECOND. The rows of sequences.csv, in ms from the origin.
events() {
  awk -F , -v origin="$2" -v unit="$3" 'NR > 1 {
    printf "%s,%s,%.2f,%.2f,%s\n", $1, $2, 1000 * ($3 / unit - origin), 1000 * ($4 / unit - origin), $5
  }' "$work/$1/sequences.csv"
}

mentions "$(analyse plain "$work/samples" --columns 1,2 --sampling-rate 30000)" \
  "candidates 1" "test_surrogates 19" "sequences 1" "window_i 0 0.9"
mentions "$(<"$work/plain/sequences.csv")" "sequence,p_value,time_i_s,time_j_s,neurons" \
  $'\n1,0.05,0.63,0.18,0 10 20 30 40 50\n' $'\n1,0.05,0.645,0.195,300 310 320 330 340 350'
expected=$(events plain 0 1)

# Before 0, long after it and on the Unix clock, in seconds and in milliseconds.
for origin in -0.45 600 1700000001; do
  for unit in s:1 ms:1000; do
    awk -v origin="$origin" -v unit="${unit#*:}" '{ printf "%d %.6f\n", $1, unit * (origin + $2 / 30000) }' \
      "$work/samples" >"$work/moved"
    analyse shifted "$work/moved" --columns 1,2 --time-unit "${unit%:*}"
    [[ $(events shifted "$origin" "${unit#*:}") == "$expected" ]] || fail "other events from $origin s on, in $unit"
  done
done

# Usage: save_npy FILE BYTES SHAPE. Unsigned integers, from the lines of the standard input.
save_npy() {
  local number byte
  printf '\x93NUMPY\x01\x00\x76\x00%-117s\n' "{'descr': '<u$2', 'fortran_order': False, 'shape': ($3), }" >"$1"
  while read -r number; do
    for ((byte = 0; byte < $2; ++byte)); do printf '\\x%02x' $((number >> 8 * byte & 255)); done
  done | xargs -0 printf %b >>"$1"
}

# Cluster 7 is noise, and fires with the first group.
phy=$work/sorted
mkdir "$phy"
printf '7 5400\n7 18900\n' | sort -n -k 2 - "$work/samples" >"$work/with_noise"
spikes=$(wc -l <"$work/with_noise")
cut -d ' ' -f 1 "$work/with_noise" | save_npy "$phy/spike_clusters.npy" 4 "$spikes,"
cut -d ' ' -f 2 "$work/with_noise" | save_npy "$phy/spike_times.npy" 8 "$spikes, 1"
printf 'cluster_id\tgroup\n0\tgood\n7\tnoise\n10\tmua\n' >"$phy/cluster_group.tsv"
refuses "--sampling-rate" "$program" "$phy"
printf "open('%s', 'w')\nsample_rate = 30000.\n" "$work/ran" >"$phy/params.py"
for input in "$phy" "$phy/params.py" "$phy/spike_times.npy"; do
  mentions "$(analyse phy "$input")" "sampling_rate 30000" "noise_clusters 1" "neurons 60"
  diff -r "$work/plain" "$work/phy"
done
[[ ! -e $work/ran ]] || fail "params.py was run"
mentions "$(analyse slower "$phy" --sampling-rate 15000 --time-unit ms --bin-size 6)" "window_i 0 1800"
mv "$phy/spike_clusters.npy" "$phy/spike_templates.npy"
rm "$phy/cluster_group.tsv"
mentions "$(analyse uncurated "$phy")" "noise_clusters 0" "neurons 61"
mentions "$(<"$work/uncurated/sequences.csv")" ",0 7 10 20 "
refuses "takes no --format" "$program" "$phy" --format lines
echo 1 | save_npy "$phy/spike_clusters.npy" 4 1,
refuses "spike_clusters.npy has 1" "$program" "$phy"
refuses "has no spike_times.npy" "$program" "$work"

# Each refusal names its cure.
sampled=("$program" "$work/samples" --columns "1,2")
refuses "--sampling-rate" "${sampled[@]}"
refuses "--sampling-rate must be" "${sampled[@]}" --sampling-rate nan
sampled+=(--sampling-rate 30000)
refuses "--t-start" "${sampled[@]}" --t-start 0.1
refuses "--t-stop" "${sampled[@]}" --t-stop 0.5
refuses "--t-start-j" "${sampled[@]}" --t-start-j 0.1
refuses "--kernel-width" "${sampled[@]}" --kernel-width 2
refuses "--filter-length" "${sampled[@]}" --filter-length 200
refuses "--test-surrogates to 999" "${sampled[@]}" --alpha 0.001
refuses "--alpha must be" "${sampled[@]}" --alpha 5
