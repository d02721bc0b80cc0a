#!/usr/bin/env bash
# Usage: graph.sh PROGRAM
# shellcheck source=tests/programs/testing.sh
source "$(dirname "$0")/testing.sh"
program=$1
cd "$work"

# Usage: holds FILE LINES, with commas between the lines
holds() {
  [[ $(paste -s -d , "$1") == "$2" ]] || fail "$1 holds: $(<"$1")"
}

# A path with the weights 1, 2, 3, 9 and 10, a heavier repeat, and a vertex with only a loop.
printf '# from to weight\n10 20 1\n20 30 2\n40 30 3\n40 50 9\n50 60 10\n20 10 99\n70 70 0\n' >path.txt
mentions "$("$program" mst path.txt --out out --graph forest.mtx)" \
  "vertices 7" "components 2" "forest_edges 5" "forest_weight 25" compute_seconds
holds out "10 20 1,20 30 2,30 40 3,40 50 9,50 60 10"
mentions "$("$program" components forest.mtx --out out)" "components 2"
holds out "1 0,2 0,3 0,4 0,5 0,6 0,7 1"

mentions "$("$program" linkage path.txt --out out --matrix matrix)" "clusters 4"
holds out "10 0,20 0,30 0,40 0,50 1,60 2,70 3"
holds matrix "0 1 1 2,2 7 2 3,3 8 3 4,4 9 9 5,5 10 10 6,6 11 inf 7"
mentions "$("$program" linkage path.txt --disconnect-weight 20)" "clusters 2"
mentions "$("$program" linkage path.txt --clusters 5)" "clusters 5"
mentions "$("$program" linkage path.txt --min-clusters 5)" "clusters 5"
mentions "$("$program" linkage path.txt --height 9)" "clusters 3"
mentions "$("$program" linkage path.txt --similarity 100 --height 90)" "clusters 5"

printf 'p sp 3 2\na 1 2 0.1\na 3 2 -inf\n' >arcs
mentions "$("$program" mst arcs --format dimacs --out out)" "forest_weight -inf"
holds out "2 3 -inf,1 2 0.1"
mentions "$("$program" linkage arcs --format dimacs --height 0.1)" "clusters 1"

printf '0 0 1 1 -1\n5 5 5 7 -1\n2 2 3 3 -1\n' >runs.txt
mentions "$("$program" consensus runs.txt --out out --height 1)" "vertices 5" "components 2"
holds out "0 0,1 0,2 1,3 1,4 2"

printf 'From,To,Cost\nNew York,=oak,2\nash,New York,1\n' | gzip >names.csv.gz
mentions "$("$program" mst names.csv.gz --out out --graph names.mtx)" "columns_vertices From To" "columns_weight Cost"
holds out "\"New York\" ash 1,'=oak \"New York\" 2"
mentions "$(<names.mtx)" "% vertex 3 ash"
mentions "$("$program" mst /dev/stdin --format edges <out)" "forest_weight 3"
printf '%s\n' '%%MatrixMarket matrix array real symmetric' '3 3' 0 4 0 0 5 0 >dense.mtx
mentions "$("$program" mst dense.mtx --zeros edge)" "forest_weight 4"
mentions "$("$program" mst dense.mtx --zeros no-edge)" "forest_weight 9"

cp out earlier
refuses_full_output "$program" mst path.txt --out out
refuses "No space left" "$program" linkage path.txt --out out --matrix /dev/full
printf '1 2 3\n2 3 nan\n' >bad.txt
refuses "bad.txt, line 2: the weight is NaN" "$program" mst bad.txt --out out
printf 'p sp 2000000000 0\n' >vast.gr
if "$program" mst path.txt --device cpu; then # PoCL can be told to be small.
  refuses "vertices cannot fit" env POCL_MEMORY_LIMIT=1 "$program" mst vast.gr --hypersparse --device cpu
fi
refuses "cannot tell the format" "$program" mst arcs --out out
refuses "cannot make 8 clusters" "$program" linkage path.txt --clusters 8 --out out
refuses "below the forest's heaviest" "$program" linkage path.txt --disconnect-weight 9 --out out
refuses "is not a number" "$program" linkage path.txt --height 1,5 --out out
refuses "excludes" "$program" linkage path.txt --height 1 --clusters 2
refuses "named twice" "$program" mst path.txt --out ./path.txt
cmp out earlier
