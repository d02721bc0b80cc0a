#!/usr/bin/env bash
# cmake --install gives a package that still works after it is moved.
# shellcheck source=tests/package/consumer.sh
source "$(dirname "$0")/consumer.sh"

cmake --install "$build_folder" --prefix "$work/first place" >/dev/null
mv "$work/first place" "$work/prefix"
try_prefix
