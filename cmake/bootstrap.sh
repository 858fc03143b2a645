# shellcheck shell=bash disable=SC2034
# Shared by the scripts that build: finds or installs what a build needs, and configures it.
# It writes only to standard error.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=${VOLLEY_BUILD_DIR:-$root/build}
jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)}

# What each requirement is, and its Debian package.
describe() {
  case $1 in
    compiler) what="a C++20 compiler (GCC 12 or Clang 16, or later)" package=g++ ;;
    cmake) what="CMake 3.25 or later" package=cmake ;;
    ninja) what="Ninja" package=ninja-build ;;
    opencl) what="the OpenCL headers and loader" package=ocl-icd-opencl-dev ;;
    boost) what="the headers of Boost 1.81 or later" package=libboost-dev ;;
    device) what="an OpenCL device (PoCL makes one of any CPU)" package=pocl-opencl-icd ;;
    gtest) what="GoogleTest" package=libgtest-dev ;;
    benchmark) what="Google Benchmark" package=libbenchmark-dev ;;
    tbb) what="oneTBB" package=libtbb-dev ;;
    stb) what="the stb image libraries" package=libstb-dev ;;
    eigen) what="Eigen" package=libeigen3-dev ;;
    opencv) what="OpenCV's core" package=libopencv-core-dev ;;
    mpi) what="MPI" package=libopenmpi-dev ;;
    pip) what="Python's pip" package=python3-pip ;;
    gtest-source) what="GoogleTest's source" package=googletest ;;
    mingw) what="MinGW-w64 with POSIX threads" package=g++-mingw-w64-x86-64-posix ;;
    aarch64) what="GCC for 64-bit Arm" package=g++-aarch64-linux-gnu ;;
    *) what=$1 package=$1 ;;
  esac
}

preprocesses() { printf '%s\n' "$@" | "${CXX:-c++}" -std=c++20 -x c++ -E - -o /dev/null; }

finds_device() {
  mkdir -p "$build"
  "${CXX:-c++}" "$root/cmake/find_device.cpp" -lOpenCL -o "$build/find_device" && "$build/find_device"
}

present() {
  case $1 in
    compiler) preprocesses '#include <concepts>' ;;
    cmake) { echo 'cmake version 3.25' && cmake --version | head -n 1; } | sort --version-sort --check ;;
    opencl) preprocesses '#include <CL/cl.h>' && "${CXX:-c++}" -shared -x c++ /dev/null -lOpenCL -o /dev/null ;;
    boost) preprocesses '#include <boost/version.hpp>' '#if BOOST_VERSION < 108100' '#error' '#endif' ;;
    device) finds_device ;;
    gtest) preprocesses '#include <gtest/gtest.h>' ;;
    benchmark) preprocesses '#include <benchmark/benchmark.h>' ;;
    tbb) preprocesses '#include <tbb/version.h>' ;;
    stb) preprocesses '#include <stb/stb_image.h>' ;;
    eigen) preprocesses '#include <eigen3/Eigen/src/Core/util/Macros.h>' ;;
    opencv) preprocesses '#include <opencv4/opencv2/core/version.hpp>' ;;
    mpi) command -v mpicxx && command -v mpiexec && mpicxx -x c++ -E - <<<'#include <mpi.h>' ;;
    pip) python3 -m pip --version ;;
    rocm-device-libs) compgen -G '/usr/lib/*/amdgcn/bitcode/opencl.bc' ;;
    gtest-source) test -d /usr/src/googletest ;;
    mingw) command -v x86_64-w64-mingw32-g++-posix ;;
    aarch64) command -v aarch64-linux-gnu-g++ ;;
    llvm) command -v llvm-ar ;;
    wine64) test -x /usr/lib/wine/wine64 ;;
    *) command -v "$1" ;;
  esac >/dev/null 2>&1
}

# Sets `missing` to the arguments that are not present, and lists them.
find_missing() {
  local need what package
  missing=()
  for need; do
    present "$need" && continue
    describe "$need"
    echo "Missing: $what"
    missing+=("$need")
  done
}

install_packages() {
  local need what package packages=() as_root=()
  ((EUID == 0)) || as_root=(sudo)
  echo "Installing that with ${as_root[*]:+sudo }apt-get. No package will be removed."
  "${as_root[@]}" apt-get update -qq || echo "Going on with the package lists as they are."
  for need; do
    describe "$need"
    # Debian 12's default Boost is 1.74.
    if [[ $need == boost ]] && dpkg --compare-versions "$(candidate_version "$package")" lt 1.81; then
      package=libboost1.81-dev
    fi
    packages+=("$package")
  done
  echo "Packages: ${packages[*]}"
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-remove --no-install-recommends "${packages[@]}"
}

candidate_version() { LC_ALL=C apt-cache policy "$1" | sed -n 's/^ *Candidate: \([0-9]\)/\1/p'; }

require() {
  local missing
  find_missing "$@"
  ((${#missing[@]})) || return 0
  if command -v apt-get >/dev/null && install_packages "${missing[@]}"; then
    find_missing "${missing[@]}"
    ((${#missing[@]})) || return 0
  fi
  echo "Please install what is missing, and run this again."
  exit 1
} >&2

# Requires what the library needs, and the arguments. Looking for a device takes the compiler, so that comes last.
require_with_library() {
  require compiler cmake ninja opencl boost "$@"
  require device
}

# Configures $build with the given CMake arguments. A folder that is already configured keeps its generator.
configure() { CMAKE_GENERATOR=${CMAKE_GENERATOR:-Ninja} cmake -S "$root" -B "$build" "$@" >&2; }

make_targets() { cmake --build "$build" --parallel "$jobs" --target "$@"; }

list_suites() { (cd "$root/test" && dirname -- */*_test.cpp | sort -u); }

# Prints a regular expression for any of the arguments.
any_of() { (IFS='|' && echo "($*)"); }

# Runs the tests of $build that the given CTest arguments choose, of which there must be some.
# Few of their kernels are used twice, so keeping those would only cost time.
run_tests() { VOLLEY_CACHE=off ctest --test-dir "$build" --parallel "$jobs" --output-on-failure --no-tests=error "$@"; }
