#!/usr/bin/env bash
# Usage: asset_mpi.sh PROGRAM. Two ranks, each on its own device, must give what one process does.
# shellcheck source=tests/programs/testing.sh
source "$(dirname "$0")/testing.sh"
[[ $(ldd "$1") == *libmpi* && $(mpirun --version) == *"Open MPI"* ]] || skip "Open MPI is not installed"
export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
# Shared memory alone, so that the test needs neither a network nor ssh.
two_ranks=(mpirun -n 2 --oversubscribe --bind-to none --mca pml ob1 --mca btl "self,vader" --mca plm isolated)
options=(--filter-length 7 --filter-width 2 --n-surrogates 201 --level-f 1e-3 --seed 5)

mentions "$("$1" "${options[@]}" --out "$work/one")" "ranks 1" "planted_chain found"
mentions "$(POCL_DEVICES="pthread pthread" "${two_ranks[@]}" "$1" "${options[@]}" --out "$work/two")" "ranks 2"
diff -r "$work/one" "$work/two"

# With loose levels and no chain, the test stops early, in the middle of a round or at its end.
loose=(--filter-length 7 --filter-width 2 --level-q 0.1 --level-f 0.1 --t-stop-i 0.5 --no-matrices)
for alpha in 0.05 0.06; do
  alone=$("$1" "${loose[@]}" --alpha $alpha | grep test_surrogates)
  [[ $alone != *" 0" && $alone != *" 99" ]] || fail "no early stop: $alone"
  mentions "$("${two_ranks[@]}" "$1" "${loose[@]}" --alpha $alpha)" "$alone"$'\n'
done
refuses "cannot read" "${two_ranks[@]}" "$1" "$work/missing"
