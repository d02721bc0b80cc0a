#!/usr/bin/env bash
# Usage: graph_reference.sh PROGRAM. Compares with SciPy's results in $VIENNACL_EXT_REFERENCE.
# shellcheck source=tests/programs/testing.sh
source "$(dirname "$0")/testing.sh"
program=$1
reference=${VIENNACL_EXT_REFERENCE:-}/graph
[[ -f $reference/expected.tsv ]] || skip "VIENNACL_EXT_REFERENCE names no folder with graph/"

# The labels list every vertex in order, which gives the number behind each of the file's ids.
checksums() {
  awk -v n="$1" 'NR == FNR { number[$1] = NR - 1; labels += NR * $2; next }
    { forest += number[$1] * n + number[$2] }
    END { printf "%.0f %.0f", forest, labels }' "$work/labels" "$work/forest"
}

while read -r file vertices edges components forest_edges weight forest_sum label_sum; do
  sizes=("vertices $vertices"$'\n' "edges $edges"$'\n' "components $components"$'\n')
  mentions "$("$program" components "$reference/$file" --out "$work/labels")"$'\n' "${sizes[@]}"
  printed=$("$program" mst "$reference/$file" --out "$work/forest")
  mentions "$printed" "${sizes[@]}" "forest_edges $forest_edges"$'\n'
  total=${printed##*forest_weight }
  [[ $total == "$weight" ]] || awk -v a="$total" -v b="$weight" \
    'BEGIN { exit !(b ~ /\./ && (a - b) ^ 2 <= (1e-12 * b) ^ 2) }' || fail "$file weighs $total"
  [[ $(checksums "$vertices") == "$forest_sum $label_sum" ]] || fail "$file: $(checksums "$vertices")"
done < <(tail -n +2 "$reference/expected.tsv")

# Usage: labels_match FOLDER COLUMN COMMAND FILE OPTION...
labels_match() {
  "$program" "$3" "$reference/$1/$4" "${@:5}" --out "$work/labels" >/dev/null
  cmp <(cut -d ' ' -f 2 "$work/labels") <(tail -n +2 "$reference/$1/labels.tsv" | cut -f "$2") ||
    fail "other labels: $*"
}

labels_match linkage 2 linkage cigar-knn.mtx
labels_match linkage 3 linkage cigar-knn.mtx --disconnect-weight 13066
labels_match linkage 4 linkage cigar-knn.mtx --disconnect-weight 20000 --matrix "$work/matrix"
cmp "$work/matrix" <(tail -n +2 "$reference/linkage/linkage.tsv" | tr '\t' ' ')
labels_match linkage 5 linkage cigar-knn.mtx --clusters 6
labels_match linkage 6 linkage cigar-knn.mtx --height 2315

labels_match ensemble 2 consensus partitions.txt --graph "$work/pairs.mtx"
cmp <(grep -v '^%' "$work/pairs.mtx" | sort) <(grep -v '^%' "$reference/ensemble/coassociation.mtx" | sort)
labels_match ensemble 3 consensus partitions.txt --height 14
labels_match ensemble 2 linkage coassociation.mtx --similarity 30
mentions "$("$program" mst "$work/pairs.mtx" --similarity 30)" "forest_edges 248" "forest_weight 396"
