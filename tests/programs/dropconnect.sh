#!/usr/bin/env bash
# Usage: dropconnect.sh PROGRAM
# shellcheck source=tests/programs/testing.sh
source "$(dirname "$0")/testing.sh"
program=$1
digits=$(dirname "$0")/../../examples/data/digits.csv

accuracy() { "$program" "$@" | awk '$1 == "test_accuracy" { print $2 }'; }

at_least() { awk -v value="$1" -v least="$2" 'BEGIN { exit !(value >= least) }'; }

score=$(accuracy)
echo "test accuracy on the digits: $score"
at_least "$score" 0.9 || fail "the accuracy is below 90 %"

# As a spreadsheet saves it: a byte-order mark, a header, semicolons, CRLF and blank lines.
{
  printf '\xef\xbb\xbf'
  printf 'pixel %s;' {1..64}
  printf 'digit\r\n\r\n'
  sed 's/,/;/g; s/$/\r/' "$digits"
  printf '\r\n'
} >"$work/saved.csv"
quick=(--epochs 2 --seed 5 --test-rows 300)
accuracy "${quick[@]}" --predictions "$work/clean.out" >/dev/null
accuracy "${quick[@]}" --predictions "$work/saved.out" "$work/saved.csv" >/dev/null
[[ $(wc -l <"$work/clean.out") -eq 301 ]] || fail "expected a header and 300 predictions"
cmp <(cut -d, -f2- "$work/clean.out") <(cut -d, -f2- "$work/saved.out") || fail "the saved file gave other predictions"

# Text labels, features of very different scales, and rows grouped by class.
awk 'BEGIN { for (i = 0; i < 120; ++i) printf "%d,%g,kind %d\n", 1e6 + (i * 37) % 1000, (int(i / 40) + (i % 7) / 20) / 1e4, i / 40 }' >"$work/grouped.csv"
at_least "$(accuracy "$work/grouped.csv")" 0.95 || fail "three separate classes were not learnt"

# Labels that a spreadsheet would run, a column of notes and a missing value.
awk 'BEGIN { print "kind,note,size"; print "@A1,odd,"; for (i = 1; i <= 12; ++i) print "=1+1,," i "\n@A1,," (-i) }' |
  gzip >"$work/formulas.csv.gz"
chosen=("$work/formulas.csv.gz" --label kind --ignore note --epochs 1)
refuses "--skip-incomplete" "$program" "${chosen[@]}"
mentions "$("$program" "${chosen[@]}" --skip-incomplete --predictions /dev/stdout)" "25,'=1+1,'" "26,'@A1,'" \
  "columns_features size" "columns_label kind" "columns_unread note" "incomplete_rows 1"

cp "$work/clean.out" "$work/earlier.out"
sed '7s/,[0-9]*$//' "$digits" >"$work/ragged.csv"
refuses "line 7: expected 65 columns" "$program" "$work/ragged.csv" --predictions "$work/clean.out"
cmp "$work/clean.out" "$work/earlier.out" || fail "a failed run changed an earlier output"
refuses "named twice" "$program" "$work/saved.csv" --predictions "$work/saved.csv"
refuses_full_output "$program" --epochs 1 --predictions "$work/clean.out"
cmp "$work/clean.out" "$work/earlier.out" || fail "a failed run changed an earlier output"
refuses "cannot fit" "$program" --hidden 100000000000
refuses "folder is missing" "$program" --predictions "$work/nowhere/out"
refuses "No such file" "$program" "$work/missing.csv"
refuses "leave none" "$program" --test-rows 1797
refuses "not a whole number" "$program" --test-rows -1
refuses "not 1.5" "$program" --keep 1.5
refuses "no device matches" "$program" --device abacus
