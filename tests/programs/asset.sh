#!/usr/bin/env bash
# Usage: asset.sh PROGRAM
# shellcheck source=tests/programs/testing.sh
source "$(dirname "$0")/testing.sh"
program=$1
filter=(--filter-length 7 --filter-width 2)

mentions "$("$program" "${filter[@]}" --out "$work/demo")" "planted_chain found" compute_seconds
[[ $(head -c 4 "$work/demo/summary.png" | tail -c 3) == PNG ]] || fail "no picture"
[[ $(cat "$work"/demo/{ptail,jtail,imat,pmat,jmat,mask,cmat}.txt | wc -w) == $((7 * 300 * 300)) ]] || fail "not all entries"

# Six groups of eight neurons start 5 ms apart and share one period, so their sequence repeats.
awk 'BEGIN { for (n = 0; n < 48; ++n) print 1.1 - 0.1 * exp((int(n / 8) * 5 + 22.5) / 50), 1.1, 50 }' >"$work/neurons"
"$(dirname "$program")/vx-spikes" "$work/neurons" --steps 2000 --dt-ms 0.1 --trains "$work/trains"
simulated=("$work/trains" "${filter[@]}" --bin-size 0.005 --t-stop 0.2 --out "$work/out")
mentions "$("$program" "${simulated[@]}" --format columns)" "neurons 48" "sequences 1"
grep -q ' 8 9 10 11 12 13 14 15$' "$work/out/sse.txt" || fail "the second group is missing"

cp -r "$work/out" "$work/before"
awk '!/^#/ { printf "%d,%s\r\n", $1, $2 * 1000 }' "$work/trains" >"$work/ms.csv"
"$program" "$work/ms.csv" "${filter[@]}" --format columns --time-unit ms --bin-size 5 --t-stop 200 --out "$work/ms"
cmp "$work/out/sse.txt" "$work/ms/sse.txt"

# The last spike comes before 0.2 s. Without --t-stop, the recording lasts as long as the windows.
windows=("$work/ms.csv" "${filter[@]}" --format columns --time-unit ms --bin-size 5 --t-stop-i 120 --t-start-j 120 --t-stop-j 250)
mentions "$("$program" "${windows[@]}" --out "$work/implied")" "bins 24 26" "sequences 1"
"$program" "${windows[@]}" --t-stop 250 --out "$work/stated"
diff -r "$work/implied" "$work/stated"
refuses "not inside the recording" "$program" "${windows[@]}" --t-stop 200

mentions "$("$program" "${simulated[@]}")" "columns_neuron neuron" "columns_time time_s" "neurons 48"
refuses "--format columns" "$program" "$work/ms.csv"
refuses overlap "$program" "${simulated[@]}" --format columns --t-start-j 0.1
refuses "right unit" "$program" "$work/trains" --format columns --bin-size 5e-9
refuses "below 1e-05 but" "$program" --n-surrogates 1000
refuses "with 1000 surrogates" "$program" --n-surrogates 1000
refuses "another run's matrices" "$program" "${simulated[@]}" --format columns --no-matrices
refuses "cannot make the folder $work/trains: " "$program" --out "$work/trains"
refuses "another run's matrices" "$program" "${simulated[@]}" --npy
refuses "named twice" "$program" "$work/out/sse.txt" --out "$work/out"
# The limit leaves room for the files of the driver's compiler, but not for 1600 x 1600 entries.
(ulimit -f 4096 && refuses "File too large" "$program" "$work/trains" "${filter[@]}" --bin-size 0.005 --t-stop 8 \
  --alpha 1 --out "$work/out")
refuses_full_output "$program" "${simulated[@]}" --min-neighbors 9
diff -r "$work/before" "$work/out"
refuses overlap "$program" "$work/trains" --t-stop 0.2 --t-start-j 0.1 --out "$work/unmade"
[[ ! -e $work/unmade ]] || fail "a failed run left a folder"

# The .npy files hold the numbers of the text files. Their headers take 128 bytes.
"$program" "$work/trains" "${filter[@]}" --bin-size 0.005 --t-stop 0.2 --npy --out "$work/arrays"
for matrix in imat:d4 cmat:d4 mask:u1 ptail:f8 pmat:f8 jtail:f8 jmat:f8; do
  mentions "$(head -c 128 "$work/arrays/${matrix%:*}.npy" | tr -d '\0')" "'shape': (40, 40)"
  paste <(od -An -v -j 128 -t "${matrix#*:}" "$work/arrays/${matrix%:*}.npy" | xargs -n 1) \
    <(tr ' ' '\n' <"$work/out/${matrix%:*}.txt") | awk '$1 != $2 { bad = 1 } END { exit bad || NR != 1600 }' ||
    fail "$matrix differs"
done
