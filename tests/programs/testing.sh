# shellcheck shell=bash
# For shell tests to source. Gives them the folder $work, which goes away when they end.
set -euo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

fail() {
  echo "FAILED: $*" >&2
  exit 1
}

skip() {
  echo "Skipped: $*"
  exit 77
}

# Usage: mentions TEXT PART...
mentions() {
  local part
  for part in "${@:2}"; do
    [[ $1 == *"$part"* ]] || fail "no \"$part\" in: $1"
  done
}

# Usage: refuses CAUSE COMMAND...
refuses() {
  local message
  if message=$("${@:2}" 2>&1 >/dev/null); then fail "accepted: ${*:2}"; fi
  mentions "$message" "$1"
}

# Usage: refuses_full_output COMMAND...
refuses_full_output() {
  local message
  if message=$("$@" 2>&1 >/dev/full); then fail "succeeded without its output: $*"; fi
  mentions "$message" "cannot write the standard output"
}
