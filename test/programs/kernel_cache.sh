#!/usr/bin/env bash
# The kernel cache serves later processes, and whatever is wrong with it only costs a build.
# Usage: kernel_cache.sh PROGRAM    The program builds one kernel, and fails if its result is wrong.
set -euo pipefail
program=$1
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cache=$work/home/volley
unset VOLLEY_CACHE

# Runs the program, and checks that it did `build` or `load` its kernel.
expect() {
  local trace=$work/$BASHPID.json
  XDG_CACHE_HOME=$work/home POCL_CACHE_DIR=$work/pocl VOLLEY_TRACE=$trace VOLLEY_DUMP='' "$program"
  [[ $(grep -oE '(build|load) a program' "$trace") =~ ^($1)\ a\ program$ ]]
}

echo "Two processes fill it at once."
expect 'build|load' &
expect 'build|load'
wait $!
if grep -q NVIDIA "$work"/*.json; then
  echo "NVIDIA's own cache is as fast, so there is none."
  [[ ! -e $cache ]]
  exit
fi
[[ $(stat -c %a "$cache" "$cache"/*) == $'700\n600' ]]
rm -r "$work/pocl"
expect load

for damage in 'truncate --size=-1' 'truncate --size=0' 'sed -i $s/./x/' 'chmod o+w'; do
  echo "A file is replaced after $damage."
  $damage "$cache"/*
  expect build
  expect load
done

echo "Old files go when it is full, and other people's stay."
truncate --size=300M "$cache/1.volley" "$cache/notes"
touch --date=2001-01-01 "$cache/1.volley"
chmod o+w "$cache"/*.volley
expect build
[[ ! -e $cache/1.volley && -e $cache/notes ]]

echo "Filling it does not disturb a kernel that is running."
VOLLEY_CACHE=$work/busy POCL_CACHE_DIR=$work/pocl_busy VOLLEY_DUMP='' "$program" busy

echo "A folder that others can write is not used, nor one that cannot be made."
chmod g+w "$cache"
expect build
VOLLEY_CACHE=/dev/null/cache expect build
VOLLEY_CACHE=$work/other expect build
VOLLEY_CACHE=$work/other expect load
chmod g-w "$cache"
VOLLEY_CACHE=off expect build
