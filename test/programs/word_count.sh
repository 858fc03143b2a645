#!/usr/bin/env bash
# Checks word_count against tr, sort and uniq. Usage: word_count.sh PATH_TO_WORD_COUNT
set -euo pipefail
export LC_ALL=C
word_count=$1
root=$(dirname "$0")/../..
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

agrees() {
  echo "agrees on $1"
  "$root/test/programs/expected_counts" "$work/$1" >"$work/expected"
  "$word_count" --top 1000000000 "$work/$1" >"$work/actual"
  cmp "$work/actual" "$work/expected"
}

refuses() {
  local cause=$1
  shift
  echo "refuses $*"
  if "$word_count" "$@" >"$work/actual" 2>"$work/message"; then exit 1; fi
  grep -F -- "$cause" "$work/message"
  test ! -s "$work/actual"
}

find "$root/include" "$root/src" "$root/kernels" -type f -exec cat {} + >"$work/sources"
gzip -c "$work/sources" >"$work/binary"
: >"$work/empty"
printf ' \t\n\v\f\r' >"$work/blank"
printf 'b a\r\nb\tc\va\fb' >"$work/separators"
printf 'a a\0 a\0\0 \0 \xff \x80z \xa0 \x85 a\0 abcdefghijk\0 abcdefghijk abcdefghijk\0\0' >"$work/bytes"
for length in {1..14} {14..7}; do printf "%0${length}d %0${length}d " 0 1; done >"$work/prefixes"
for last in b a b '' a b; do printf '%0300000d%s\n' 0 "$last"; done >"$work/long"
for name in empty blank separators bytes prefixes long binary sources; do agrees $name; done

echo "keeps the top ten by default, and reads a pipe"
"$word_count" - < <(cat "$work/sources") | cmp - <(head -n 10 "$work/expected")
"$word_count" --top 0 "$work/sources" | cmp - /dev/null

truncate -s 5G "$work/huge"
refuses "4 GiB" "$work/huge"
refuses "$work/absent: No such file" "$work/absent"
refuses "Is a directory" "$work"
refuses "usage:"
refuses "usage:" "$work/empty" "$work/empty"
for count in -1 3x '' 99999999999999999999; do refuses "not '$count'" --top "$count" "$work/empty"; done
VOLLEY_DEVICE="no such device" refuses "no such device" "$work/sources"
