#!/usr/bin/env bash
# FetchContent builds the library alone from a git URL.
# shellcheck source=tests/package/consumer.sh
source "$(dirname "$0")/consumer.sh"

command -v git >/dev/null || skip "git is not installed"

# A repository of the files as they are now, whether or not they are in a checkout.
unset GIT_DIR GIT_INDEX_FILE GIT_WORK_TREE
export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1
repository=$work/repository
mkdir "$repository"
cp -r "$source_folder"/{CMakeLists.txt,cmake,kernels,viennacl_ext} "$repository"
git -C "$repository" init --quiet --initial-branch main
git -C "$repository" add .
git -C "$repository" -c user.name=test -c user.email= commit --quiet --message "Working tree"

build_layer fetched -DREPOSITORY="file://$repository"
cmake --install "$project/build" --prefix "$work/unwanted"
[[ ! -e $work/unwanted ]] || fail "the library adds to what the project installs"
run_layer
