#!/usr/bin/env bash
# Usage: spikes.sh PROGRAM
# shellcheck source=tests/programs/testing.sh
source "$(dirname "$0")/testing.sh"
program=$1
cd "$work"

# The first neuron is far above the threshold after any step; the second rests exactly on it.
printf '0 100 1\n1 1 10\n' >neurons.txt
mentions "$("$program" neurons.txt --steps 4 --refractory-steps 3 --out out.txt --trains trains.txt \
  --raster raster.png)" "spikes 2" compute_seconds
[[ $(tail -n +2 out.txt) == $'0 1 0\n1 0\n2 0\n3 1 0' ]] || fail "wrong steps: $(<out.txt)"
[[ $(tail -n +2 trains.txt) == $'0 0\n0 0.0003' ]] || fail "wrong trains: $(<trains.txt)"
[[ $(head -c 4 raster.png | tail -c 3) == PNG ]] || fail "no picture"

# A descriptor is written to where it stands, and a pipe is not replaced.
echo earlier | tee log.txt >other.txt
"$program" neurons.txt --steps 1 --potentials /dev/stdout --trains /dev/fd/3 >>log.txt 3>>other.txt
mentions "$(<log.txt)" $'earlier\n# v after the last step\n0\n1\ndevice' "columns_tau_ms 3"
mentions "$(<other.txt)" $'earlier\n# neuron time_s'
mkfifo pipe
cat pipe >piped.txt &
"$program" neurons.txt --steps 1 --trains pipe
wait $!
[[ -p pipe && $(tail -n 1 piped.txt) == "0 0" ]] || fail "the pipe gave: $(<piped.txt)"

cp out.txt earlier.txt
refuses_full_output "$program" neurons.txt --out out.txt
printf '0 1 10\n0 one 10\n' >bad.txt
refuses '2: column 2 is "one"' "$program" bad.txt --out out.txt
refuses "overshoots" "$program" neurons.txt --dt-ms 2 --out out.txt
refuses "threshold is nan" "$program" neurons.txt --threshold nan --out out.txt
refuses "not a whole number" "$program" neurons.txt --steps -1
refuses "named twice" "$program" neurons.txt --out ./neurons.txt
refuses "folder is missing" "$program" neurons.txt --out out.txt --trains nowhere/trains.txt
cmp out.txt earlier.txt
