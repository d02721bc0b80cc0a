# shellcheck shell=bash
# For the package tests to source. Their arguments are SOURCE BUILD [INSTALLED_PROGRAM...].
# shellcheck source=tests/programs/testing.sh
source "$(dirname "$0")/../programs/testing.sh"
source_folder=$1
build_folder=$2
programs=("${@:3}")
project=$work/project
export VIENNACL_EXT_CACHE_MB=0

# Paths relative to $work let ccache serve one test from another, and from earlier runs.
if command -v ccache >/dev/null; then
  export CMAKE_CXX_COMPILER_LAUNCHER=ccache CCACHE_BASEDIR=$work
fi

# Usage: build_layer installed|fetched [CMAKE_OPTION...]
build_layer() {
  cp -r "$source_folder/tests/package/$1" "$project"
  cp "$source_folder/examples/tutorials/masked_layer.cpp" "$project"
  cmake -S "$project" -B "$project/build" -DCMAKE_BUILD_TYPE= \
    -DVIENNACL_INCLUDE_DIR="$VIENNACL_INCLUDE_DIR" "${@:2}"
  cmake --build "$project/build" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-2}"
}

# Runs it after all else in $work is gone, so that it can read nothing of the package.
run_layer() {
  mv "$project/build/layer" "$work"
  cd "$work" || exit
  find . -mindepth 1 -maxdepth 1 ! -name layer -exec rm -rf '{}' +
  local output
  output=$(./layer)
  mentions "$output" "launches 1" "masks agree"
}

# Checks what is installed in $work/prefix, and builds and runs the layer with it.
try_prefix() {
  local prefix=$work/prefix program
  diff <(cd "$source_folder" && find viennacl_ext -name '*.hpp' | sort) \
    <(cd "$prefix/include" && find viennacl_ext -type f | sort) || fail "the headers differ"
  diff -r "$source_folder/docs" "$prefix/share/doc/viennacl_ext/docs" || fail "the manual differs"
  [[ -z $(find "$prefix" -name '*.cl') ]] || fail "kernel files are installed"
  if grep -rlF --include='*.cmake' -e "$source_folder/" -e "$source_folder\"" -e "$build_folder/" \
    -e "\"$VIENNACL_INCLUDE_DIR" -e ";$VIENNACL_INCLUDE_DIR" "$prefix"; then
    fail "those files hold paths of the machine that built them"
  fi
  for program in "${programs[@]}"; do mentions "$("$prefix/bin/$program" --help)" --device; done

  build_layer installed -DCMAKE_PREFIX_PATH="$prefix"
  mentions "$(grep ^viennacl_ext_DIR "$project/build/CMakeCache.txt")" "$prefix/"
  run_layer
}
