#!/usr/bin/env bash
# Checks word_count_mpi against word_count. Usage: word_count.sh PATH_TO_WORD_COUNT_MPI PATH_TO_WORD_COUNT
set -euo pipefail
export LC_ALL=C
on_ranks=$1
alone=$2
here=$(dirname "$0")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

agrees() {
  echo "agrees on ${ranks:=4} ranks: $*"
  "$alone" "${@:2}" "$work/$1" >"$work/expected"
  "$here/launch" "$ranks" "$on_ranks" "${@:2}" "$work/$1" >"$work/actual"
  cmp "$work/actual" "$work/expected"
}

# The cause is named once, however many ranks meet it.
refuses() {
  echo "refuses ${*:2}"
  if "$here/launch" 2 "$on_ranks" "${@:2}" >"$work/actual" 2>"$work/message"; then exit 1; fi
  test "$(grep -cF -- "$1" "$work/message")" = 1
  test ! -s "$work/actual"
}

: >"$work/empty"
printf 'a' >"$work/letter"
# Four parts are cut at bytes 7, 14 and 21: in a word, between a CR and its LF, and at the start of a word.
printf 'one across\tb \r\nb one across b' >"$work/cuts"
printf 'x %0300000d x' 0 >"$work/long"
find "$here/../../include" -type f -exec cat {} + | sed 's/$/\r/' >"$work/crlf"
{ gzip -c "$work/crlf" && printf ' a a\0 \0 \xff \x80z abcdefghijk\0 abcdefghijk a\0'; } >"$work/binary"
for name in empty letter cuts long crlf binary; do agrees $name --top 1000000000; done
ranks=3 agrees crlf

truncate -s 9G "$work/huge"
mkfifo "$work/pipe"
refuses "$work/absent: No such file" "$work/absent"
refuses "Is a directory" "$work"
refuses "regular file" "$work/pipe"
refuses "standard input" -
refuses "4 GiB" "$work/huge"
refuses "usage:"
# After the colon comes a third rank, the only one to fail.
refuses "rank 2: no OpenCL device" "$work/cuts" : -n 1 env VOLLEY_DEVICE=absent "$on_ranks" "$work/cuts"
refuses "memory limit" "$work/crlf" : -n 1 env VOLLEY_MEMORY_LIMIT=4K "$on_ranks" "$work/crlf"
refuses "$work/absent: No such file" "$work/cuts" : -n 1 "$on_ranks" "$work/absent"
