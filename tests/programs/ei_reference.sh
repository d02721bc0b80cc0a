#!/usr/bin/env bash
# Usage: ei_reference.sh PROGRAM. Compares with the exact answers in $VIENNACL_EXT_REFERENCE.
# shellcheck source=tests/programs/testing.sh
source "$(dirname "$0")/testing.sh"
reference=${VIENNACL_EXT_REFERENCE:-}/expected-improvement
[[ -f $reference/q1_p0_se.txt ]] || skip "VIENNACL_EXT_REFERENCE names no folder with expected-improvement/"

# Usage: matrix FILE NAME. Prints its entries, one on each line.
matrix() { awk -v name="$2" '/^[a-z]/ { inside = $1 == name; next } inside { for (i = 1; i <= NF; ++i) print $i }' "$1"; }

# Usage: agree LIMIT COLUMNS... Line by line: what was found, the answer, and a size for the limit.
agree() {
  paste "${@:2}" | awk -v limit="$1" '
    !(NF == 3 && $1 ~ /[0-9]/ && ($1 - $2) ^ 2 <= (limit * $3) ^ 2) { print; bad = 1 } END { exit bad || !NR }'
}

found() { grep -E '^(grad_)?(log_)?ei ' "$work/out" | cut -d ' ' -f 2- | tr ' ' '\n'; }

for file in "$reference"/q*.txt; do
  (matrix "$file" ei && matrix "$file" grad_ei) >"$work/answers"
  (matrix "$file" ei_sample_sd && matrix "$file" grad_ei_sample_sd) >"$work/deviations"
  for way in "" --given-posterior "--generator philox" --float; do
    # shellcheck disable=SC2086 # A way may be two words.
    "$1" evaluate "$file" --samples 1000000 $way >"$work/out"
    agree 0.005 <(found) "$work/answers" "$work/deviations" || fail "$file $way: off by over 5 sd / sqrt(N)"
  done
done

file=$reference/q1_p0_se.txt
(matrix "$file" ei && matrix "$file" grad_ei) >"$work/answers"
"$1" evaluate "$file" --exact >"$work/out"
agree 1e-11 <(found) "$work/answers" "$work/answers" || fail "the closed form"

while read -r best answers; do
  sed "/^best /{n;s/.*/$best/}" "$file" >"$work/tail"
  tr ' ' '\n' <<<"$answers" >"$work/answers"
  for way in "" --given-posterior; do
    "$1" evaluate "$work/tail" --exact --log $way >"$work/out"
    agree 1e-11 <(found) "$work/answers" "$work/answers" || fail "log EI for the best value $best $way"
  done
done < <(matrix "$file" log_ei_tail | paste -d ' ' - - - -)
