# shellcheck shell=bash disable=SC2034,SC2154
# Unpacks other OpenCL drivers in the build folder, so that installed ones stay as they are. It follows bootstrap.sh.

# Unpacks the package $2 in the folder $1, unless that has the path $3 already.
from_conda_forge() {
  [[ ! -e $1/$3 ]] || return 0
  if ! command -v micromamba >/dev/null; then
    echo "Please install micromamba, which fetches $2 from conda-forge, and run this again." >&2
    exit 1
  fi
  micromamba create --yes --quiet --prefix "$1" --override-channels -c conda-forge "$2"
}

pocl_from_conda_forge() {
  from_conda_forge "$1" 'pocl-cpu>=7' etc/OpenCL/vendors
  # The driver needs a later C++ library than the tests may have been linked with.
  settings=("OCL_ICD_VENDORS=$1/etc/OpenCL/vendors" "LD_PRELOAD=$1/lib/libstdc++.so.6")
}

intel_from_pypi() {
  if [[ ! -d $1/vendors ]]; then
    require pip
    python3 -m pip download --quiet --only-binary=:all: --dest "$1" intel-{opencl,cmplr-lib}-rt==2026.2.1 >&2
    local wheel
    for wheel in "$1"/*.whl; do python3 -m zipfile --extract "$wheel" "$1/unpacked"; done
    mkdir -p "$1/lib"
    cp -rl "$1"/unpacked/*.data/data/lib/. "$1/lib"
    rm -r "$1"/*.whl "$1/unpacked"
    mkdir "$1/vendors"
    echo "$1/lib/libintelocl.so" >"$1/vendors/intel.icd"
  fi
  settings=("OCL_ICD_VENDORS=$1/vendors" "LD_LIBRARY_PATH=$1/lib")
}

# Installing a driver's package would give every program on the machine another platform.
unpack_debian() {
  [[ ! -d $1/usr ]] || return 0
  local needs
  apt-cache show "$2" >/dev/null 2>&1 || install_packages ocl-icd-libopencl1
  needs=$(LC_ALL=C apt-get install --simulate --no-install-recommends "$2" |
    awk '/^Inst (libclc|libllvm|libclang|libig)/ { print $2 }')
  # shellcheck disable=SC2086
  [[ -z $needs ]] || install_packages $needs
  mkdir -p "$1"
  (cd "$1" && apt-get download -qq "$2" && dpkg -x "$2"_*.deb .)
}

rusticl_from_debian() {
  unpack_debian "$1" mesa-opencl-icd
  if [[ ! -d $1/vendors ]]; then
    mkdir "$1/vendors"
    echo "$1"/usr/lib/*/libRusticlOpenCL.so.1 >"$1/vendors/rusticl.icd"
  fi
  settings=("OCL_ICD_VENDORS=$1/vendors" RUSTICL_ENABLE=llvmpipe)
}

# Sets `on_driver` to the start of a command for which that driver is the only one.
fetch() {
  local folder settings
  folder=$(realpath -m "$build/drivers/$1")
  case $1 in
    pocl) pocl_from_conda_forge "$folder" ;;
    intel) intel_from_pypi "$folder" ;;
    rusticl) rusticl_from_debian "$folder" ;;
    *) echo "No such driver: $1. There are pocl, intel and rusticl." >&2 && exit 1 ;;
  esac
  on_driver=(env -u OCL_ICD_FILENAMES -u VOLLEY_DEVICE "${settings[@]}")
}
