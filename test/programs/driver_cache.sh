#!/usr/bin/env bash
# PoCL and NVIDIA's driver keep the kernels that they compile. The kernel cache is off here.
# Usage: driver_cache.sh PROGRAM    The program prints "right", or else an error and exits with 1.
set -euo pipefail
program=$1
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

with_cache() {
  HOME=$work/home XDG_CACHE_HOME=$work/home POCL_CACHE_DIR=$1/pocl CUDA_CACHE_PATH=$1/nvidia VOLLEY_DUMP='' \
    VOLLEY_CACHE=off "$program"
}
mkdir -p "$work/home" "$work"/cache/{pocl,nvidia}

echo "Two processes fill one empty cache, and a third reads it."
with_cache "$work/cache" &
with_cache "$work/cache"
wait $!
with_cache "$work/cache"

echo "Volley has left no file of its own to be damaged."
[[ -z $(find "$work/home" -type f) ]]

# PoCL crashes on a damaged file of its own, before Volley has a say.
if [[ -n $(find "$work/cache/nvidia" -type f) ]]; then
  for damage in 'truncate --size=100' 'shred --exact --iterations=1'; do
    echo "NVIDIA's files are damaged with $damage."
    # shellcheck disable=SC2086
    find "$work/cache/nvidia" -type f -exec $damage {} +
    with_cache "$work/cache"
  done
fi

# Permissions would not stop root. PoCL refuses to work in both cases.
touch "$work/file"
for folder in /proc/self "$work/file/cache"; do
  echo "Nothing can be written in $folder: the answer is right, or a clear error."
  status=0
  told=$(with_cache "$folder") || status=$?
  echo "$told"
  [[ $status == 0 || ($status == 1 && $told =~ 'no OpenCL device'|'build a kernel') ]]
done
