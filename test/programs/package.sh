#!/usr/bin/env bash
# Builds and runs consumer/ outside the checkout, with Volley got in one way. Nothing is installed on the machine.
# Usage: package.sh installed|deb BUILD_FOLDER CONFIG    uses that build
#        package.sh source                               builds a shared library
# CXX, CXXFLAGS and CMAKE_GENERATOR are those of the consumer.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp -r "$root/test/programs/consumer" "$work"
cd "$work"

run_with_cmake() {
  ctest --build-and-test consumer build --build-generator "$CMAKE_GENERATOR" --build-noclean \
    --build-options "$@" --test-command consumer
}

case $1 in
  installed)
    cmake --install "$2" --config "$3" --prefix installed >/dev/null
    mv installed moved
    run_with_cmake -DCMAKE_PREFIX_PATH="$work/moved"
    ;;
  deb)
    cpack --config "$2/CPackConfig.cmake" -C "$3" -G DEB -B "$work"
    dpkg -x ./*.deb unpacked
    PKG_CONFIG_PATH=$(dirname "$(find "$work/unpacked" -name volley.pc)")
    export PKG_CONFIG_PATH
    # shellcheck disable=SC2046,SC2086
    "$CXX" -std=c++20 ${CXXFLAGS:-} consumer/main.cpp $(pkg-config --cflags --libs volley) -o app
    LD_LIBRARY_PATH=$(pkg-config --variable=libdir volley)${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH} ./app
    ;;
  source)
    # Within a git hook, the environment names the checkout's repository.
    # shellcheck disable=SC2046
    unset $(git rev-parse --local-env-vars)
    mkdir repository
    cp -r "$root"/{CMakeLists.txt,LICENSE,cmake,include,kernels,src} repository
    git -C repository init --quiet --initial-branch=main
    git -C repository add .
    git -C repository -c user.name=test -c user.email= -c commit.gpgsign=false commit --quiet --message=Volley
    # The only build here that is no unity build, and so the one that finds a missing #include.
    run_with_cmake -DVOLLEY_URL="file://$work/repository" -DBUILD_SHARED_LIBS=ON
    # The same folders as FetchContent's, so that the library is not built again.
    run_with_cmake -DVOLLEY_URL= -DVOLLEY_FOLDER="$work/build/_deps/volley-src"
    rm -rf repository build/_deps/volley-src
    "$(find build -type f -name consumer)"
    ;;
  *) exit 2 ;;
esac
