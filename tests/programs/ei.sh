#!/usr/bin/env bash
# Usage: ei.sh PROGRAM
# shellcheck source=tests/programs/testing.sh
source "$(dirname "$0")/testing.sh"
program=$1
cd "$work"

# Usage: near OUTPUT NAME TOLERANCE VALUE... Checks the first line of that name.
near() {
  awk -v name="$2" -v tolerance="$3" -v wanted="${*:4}" '$1 == name && !seen++ {
      ok = NF == split(wanted, values) + 1
      for (i = 2; i <= NF; ++i) ok = ok && $i ~ /[0-9]/ && ($i - values[i - 1]) ^ 2 <= tolerance ^ 2
    } END { exit !ok }' <<<"$1" || fail "$2 is not ${*:4} in: $1"
}

# A standard normal against 0: EI is 1 / sqrt(2 pi), P is 1/2, and T is minus that EI.
printf '%s\n' 'best 1 1' 0 'mean 1 1' 0 'cholesky 1 1' 1 'grad_mean 1 2' '1 0' 'grad_cholesky 2 1' 0 1 >given.txt
output=$("$program" evaluate given.txt --samples 65536)
near "$output" ei 1e-4 0.39894228
near "$output" grad_ei 1e-4 -0.5 0.39894228
mentions "$output" standard_error "jitter 0" compute_seconds
near "$("$program" evaluate given.txt --exact --log)" log_ei 1e-14 -0.91893853320467274

# Far from its one observation, a process is its prior.
printf '%s\r\n' 'kernel 1 1' 0 'signal_variance 1 1' 4 'length_scales 1 1' 1 'train_x 1 1' 0 'train_y 1 1' 3 \
  'noise_variance 1 1' 0 'best 1 1' 0 'to_sample 1 1' 50 'being_sampled 0 1' >process.txt
near "$("$program" evaluate process.txt --exact)" ei 1e-14 0.79788456080286536

sed '8s/.*/1 nan/' given.txt >nan.txt
refuses 'line 8: column 2 is "nan"' "$program" evaluate nan.txt
head -n 10 given.txt >cut.txt
refuses "ends inside grad_cholesky" "$program" evaluate cut.txt
tail -n +3 given.txt >no_best.txt
refuses "no matrix named best" "$program" evaluate no_best.txt
sed 's/to_sample 1 1/to_sample 0 1/; /^50/d' process.txt >none.txt
refuses "q is 0" "$program" evaluate none.txt
refuses "samples must be from 1" "$program" evaluate given.txt --samples 0

# A hill with its top at (-1, 20).
{
  echo x,y,yield
  for x in -4 -2.5 0 2; do for y in 0 12 27 40; do
    awk -v x=$x -v y=$y 'BEGIN { print x "," y "," 90 - (x + 1) ^ 2 - (y - 20) ^ 2 / 50 }'
  done; done
} >runs.csv
bounds=(--bounds "-4:2,0:40")
output=$("$program" suggest runs.csv "${bounds[@]}" --maximize)
mentions "$output" "goal maximize" "objective yield" predicted_deviation length_scales compute_seconds
near "$output" point 1 -1 20
near "$output" predicted_mean 0.5 90
output=$("$program" suggest runs.csv "${bounds[@]}" --length-scales 2,10 --noise-variance 0)
mentions "$output" "goal minimize" "length_scales 2 10" "noise_variance 0"$'\n'

printf 'x;y\n-1;20,5\n' >pending.csv
output=$("$program" suggest runs.csv "${bounds[@]}" --q 2 --pending pending.csv --seed 3)
mentions "$output" "pending 1"
[[ $(grep -c '^point ' <<<"$output") == 2 ]] || fail "not two points: $output"

refuses "reversed" "$program" suggest runs.csv --bounds 2:-4,0:40
refuses '"0-40" is not LO:HI' "$program" suggest runs.csv --bounds 0:1,0-40
refuses "bounds for 1 dimensions" "$program" suggest runs.csv --bounds 0:1
refuses "q is 0" "$program" suggest runs.csv "${bounds[@]}" --q 0
refuses "no yield yet" "$program" suggest runs.csv "${bounds[@]}" --pending runs.csv
refuses_full_output "$program" suggest runs.csv "${bounds[@]}" --steps 2
refuses_full_output "$program" --help

# Other orders of the columns, and a run that failed, change nothing.
quick=("${bounds[@]}" --steps 5)
printf 'y,x\n20.5,-1\n' >swapped.csv
awk -F , '{ print $3 "," $2 ",note," $1 } END { print "NaN,1,failed,1" }' runs.csv >reversed.csv
refuses "--columns" "$program" suggest reversed.csv "${quick[@]}"
mentions "$("$program" suggest reversed.csv "${quick[@]}" --columns x,y,yield --pending swapped.csv)" \
  "columns_point x y" "columns_value yield" "observations 16" "incomplete_rows 1" \
  "$("$program" suggest runs.csv "${quick[@]}" --pending pending.csv | grep '^point ')"

seq 1000000 | sed 's/$/,0.5/' >many.csv
refuses "1000000 observations cannot fit" "$program" suggest many.csv --bounds 0:1
