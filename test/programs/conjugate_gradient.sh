#!/usr/bin/env bash
# Usage: conjugate_gradient.sh PROGRAM
set -euo pipefail
program=$1
file=$(mktemp)
trap 'rm "$file"' EXIT

# gives STATUS PATTERN CONTENTS
gives() {
  local status=0 said
  printf '%b' "$3" >"$file"
  said=$("$program" "$file" 2>&1) || status=$?
  [[ $status == "$1" && $said =~ $2 ]] || { echo "For $3 it gave $status: $said" && false; }
}

said=$("$program" 200)
echo "$said"
[[ $said =~ '40000 unknowns' && ! $said =~ 'launch 4' ]]

# (4 1; 1 3) times (1, 2) is (6, 7).
solved='2 unknowns, .b. = 9.21954, solved in 2 steps'
head='%%MatrixMarket matrix'
gives 0 "$solved" "$head coordinate integer general\n2 2 4\n1 1 4\n2 1 1\n1 2 1\n2 2 3\n"
gives 0 "$solved" "\xEF\xBB\xBF$head Coordinate REAL symmetric\r\n% Note\r\n\r\n 2\t2  4\r\n1 1 .4D+01\r\n1 2 +1.\r\n2 2 1\r\n2 2 2e0"
gives 0 "$solved" "$head array real symmetric\n2 2\n4\n1\n3\n\n"

gives 1 'line 1: expected' ''
gives 1 'line 1: .* carriage return' "$head coordinate real general\r1 1 1\r1 1 1\r"
gives 1 'line 1: the values are complex' "$head coordinate complex general\n"
gives 1 'line 2: the matrix is not square' "$head coordinate real general\n2 3 4\n"
gives 1 'line 2: there are fewer entries' "$head coordinate real general\n900000000 900000000 1\n"
gives 1 'line 3: .0. is not a whole number from 1 to 2' "$head coordinate real general\n2 2 2\n0 0 1\n"
gives 1 'line 3: .1,5. is not a finite number' "$head coordinate real general\n1 1 1\n1 1 1,5\n"
gives 1 'line 3: the file ends before entry 2' "$head coordinate real general\n2 2 2\n1 1 1\n"
gives 1 'line 4: there are more entries' "$head coordinate real general\n1 1 1\n1 1 1\n1 1 1\n"
gives 1 'line 4: a symmetric matrix lists both' "$head coordinate real symmetric\n2 2 2\n2 1 1\n1 2 1\n"
gives 1 'must be symmetric and positive definite' "$head coordinate real general\n2 2 2\n2 1 1\n1 2 -1\n"
