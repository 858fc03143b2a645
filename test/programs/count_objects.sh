#!/usr/bin/env bash
# Checks example/count_objects on pictures of several kinds, and on damaged ones.
# Usage: count_objects.sh PROGRAM
set -euo pipefail
program=$1
here=$(cd "$(dirname "$0")" && pwd)
cd "$(mktemp -d)"
trap 'rm -r "$PWD"' EXIT

# expect STATUS PATTERN ARGUMENT...
expect() {
  local status=0 said
  said=$("$program" "${@:3}" 2>&1) || status=$?
  [[ $status == "$1" && $said =~ $2 ]] && return
  printf 'count_objects %s\nexpected status %s and: %s\ngot %s and: %s\n' "${*:3}" "$1" "$2" "$status" "$said"
  exit 1
}

# The median takes the four corners off a rectangle. Specks and a line two pixels thin are no objects.
two=$'^2 objects, shown in [^\n]*\n1: area 196, centre x 14.5, y 8.5\n2: area 296, centre x 47.0, y 29.5$'
for kind in colour dark_on_light grey16 palette; do expect 0 "$two" "$here/objects_$kind.png" labels.png; done
expect 0 $'^2 objects.*\n1: area [12][089][0-9], centre x 14.*\n2: area [23][089][0-9], centre x 4[67]' "$here/objects.jpg"
test -s objects_labels.png
# The labels are a picture of the same two objects.
expect 0 $'^2 objects.*\n1: area 19[0-9], centre x 14.5, y 8.5\n' labels.png again.png
for square in transparent dim; do expect 0 $'^1 object, .*\n1: area 1020, centre x 31.5, y 31.5$' "$here/$square.png"; done
printf 'P5 1 1 255\n7' >'one pixel.pgm'
expect 0 '^0 objects, shown in one pixel_labels.png$' 'one pixel.pgm'

head -c 150 "$here/objects_colour.png" >cut.png
head -c 700 "$here/objects.jpg" >cut.jpg
echo 'no picture' >text.png
: >empty.png
for damaged in cut.png cut.jpg text.png empty.png missing.png .; do
  expect 1 "^count_objects: cannot read $damaged: [a-zA-Z]" "$damaged" unwanted.png
done
test ! -e unwanted.png
expect 1 'cannot write missing/out.png' "$here/dim.png" missing/out.png
expect 2 '^usage'
