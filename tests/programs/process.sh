#!/usr/bin/env bash
# Usage: process.sh PROBE
# shellcheck source=tests/programs/testing.sh
source "$(dirname "$0")/testing.sh"
probe=$1

"$probe" nothing >/dev/null || fail "a sound program failed"
for way in fault fault-at-exit fault-in-thread; do
  status=0
  "$probe" $way >"$work/out" 2>"$work/err" || status=$?
  ((status == 1)) || fail "$way: the status is $status"
  mentions "$(<"$work/err")" "used the index"
  mentions "$(<"$work/out")" "static objects ended"
done

# The child cannot stop its parent's threads to look for leaks.
said=$(ASAN_OPTIONS=detect_leaks=0 "$probe" fork) || fail "the forked child did not exit"
mentions "$said" "was forked"
