#!/usr/bin/env bash
# Usage: kernel_cache.sh PROBE
# shellcheck source=tests/programs/testing.sh
source "$(dirname "$0")/testing.sh"
probe=$1
unset VIENNACL_EXT_CACHE_DIR VIENNACL_EXT_CACHE_MB XDG_CACHE_HOME
export HOME=$work/home POCL_CACHE_DIR=$work/pocl
cd "$work"

# Usage: expect builds|loads [VARIABLE=value...] [LAUNCHER...]
expect() {
  local wanted="builds 1 loads 0" report
  [[ $1 == builds ]] || wanted="builds 0 loads 1"
  report=$(env "${@:2}" "$probe") || fail "line ${BASH_LINENO[0]}: the probe failed"
  [[ $report == "$wanted" ]] || fail "line ${BASH_LINENO[0]}: expected \"$wanted\", got \"$report\""
}

files_in() { find "$1" -type f | wc -l; }

# Off means that nothing is written, and that nothing is read.
cache=$HOME/.cache/viennacl_ext
expect builds VIENNACL_EXT_CACHE_MB=0
[[ ! -e $cache ]] || fail "a cache that is off made its folder"
expect builds
expect loads
expect builds VIENNACL_EXT_CACHE_MB=0
for size in -1 1.5 10MB ' 1' 99999999999; do
  refuses "VIENNACL_EXT_CACHE_MB is \"$size\"" env VIENNACL_EXT_CACHE_MB="$size" "$probe"
done

# An entry needs nothing of the driver's own cache.
expect loads POCL_CACHE_DIR="$work/other pocl" POCL_KERNEL_CACHE=0

entry=$(find "$cache" -type f)
truncate --size=-100 "$entry"
expect builds
printf 'damage' | dd of="$entry" bs=1 seek=$(($(stat -c %s "$entry") - 100)) conv=notrunc status=none
expect builds
expect loads

# Which folder is used.
expect loads XDG_CACHE_HOME=relative VIENNACL_EXT_CACHE_DIR= VIENNACL_EXT_CACHE_MB=
expect builds XDG_CACHE_HOME="$work/xdg"
expect builds XDG_CACHE_HOME="$work/xdg" VIENNACL_EXT_CACHE_DIR="named folder"
[[ $(files_in xdg/viennacl_ext) == 1 && $(files_in "named folder") == 1 ]] || fail "an entry went astray"
expect builds VIENNACL_EXT_CACHE_DIR="$entry/below a file"
expect builds HOME=

# The limit is in MiB: of two old entries, only the newer one leaves room.
mkdir -m 700 full
truncate --size=600K full/{1,2}.vx-kernel
touch -d '2 days ago' full/1.vx-kernel
expect builds VIENNACL_EXT_CACHE_DIR=full VIENNACL_EXT_CACHE_MB=1
[[ ! -e full/1.vx-kernel && -e full/2.vx-kernel ]] || fail "the wrong entries were evicted"

# Many processes start on one empty folder.
crowd=()
for _ in {1..8}; do
  VIENNACL_EXT_CACHE_DIR=crowded "$probe" >/dev/null &
  crowd+=($!)
done
for process in "${crowd[@]}"; do wait "$process" || fail "a process that shared the cache failed"; done
[[ $(files_in crowded) == 1 ]] || fail "expected one entry, found: $(ls crowded)"
expect loads VIENNACL_EXT_CACHE_DIR=crowded

# Options that reach the driver behind the library's back are part of the key.
if command -v oclgrind >/dev/null; then
  simulated=(VIENNACL_EXT_DEVICE= oclgrind --check-api --log "$work/oclgrind.log" --build-options)
  for step in builds loads; do
    expect $step "${simulated[@]}" -cl-opt-disable
    [[ ! -s oclgrind.log ]] || fail "Oclgrind reports: $(cat oclgrind.log)"
  done
  expect builds "${simulated[@]}" "-cl-opt-disable -DOTHER"
fi
