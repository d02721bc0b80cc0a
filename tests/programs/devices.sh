#!/usr/bin/env bash
# Usage: devices.sh PROGRAM MOCK_DRIVER
# shellcheck source=tests/programs/testing.sh
source "$(dirname "$0")/testing.sh"
program=$1
mock=$2
unset OCL_ICD_FILENAMES OPENCL_VENDOR_PATH VIENNACL_EXT_DEVICE VIENNACL_EXT_CACHE_MB POCL_DEVICES
export VIENNACL_EXT_CACHE_DIR=$work/cache
pocl_device="Portable Computing Language"

report() { "$program" 2>&1 || true; }
starred() { "$program" "$@" | awk '$1 == "*" { print $2 }'; }

# Starts again with an empty folder of .icd files, whose name needs quoting.
no_drivers() {
  export OCL_ICD_VENDORS="$work/the user's vendors"
  rm -rf "$OCL_ICD_VENDORS"
  mkdir "$OCL_ICD_VENDORS"
}

# Usage: follow PART... Runs the commands of the paragraph that mentions every part.
follow() {
  local paragraph
  paragraph=$(report | part=$1 awk -v RS= 'index($0, ENVIRON["part"])')
  mentions "$paragraph" "$@"
  [[ $paragraph != *sudo* ]] || fail "needs root for the test's own files: $paragraph"
  eval "$(sed -n 's/^    //p' <<<"$paragraph")"
  [[ $(report) != *"$1"* ]] || fail "the advice did not help: $paragraph"
}

has_pocl() { mentions "$("$program")" "$pocl_device"; }

mentions "$("$program" --help)" --device
no_drivers
refuses "no OpenCL device" "$program"
ldconfig=$(PATH=$PATH:/sbin command -v ldconfig)
[[ $("$ldconfig" -p) == *libpocl.so.2* ]] || skip "the rest needs PoCL"

follow "PoCL (libpocl.so.2) is installed but not registered" OCL_ICD_VENDORS
has_pocl

export POCL_DEVICES="pthread basic"
table=$("$program")
mentions "$table" index kind double basic "kernel_cache $work/cache"
[[ $(grep -c "$pocl_device" <<<"$table") == 2 && $(grep -c '^\*' <<<"$table") == 1 ]] || fail "wrong rows: $table"
[[ $(starred --device 0) == 0 && $(starred --device 1) == 1 ]] || fail "--device is not starred"
for index in 0 1; do
  [[ $(VIENNACL_EXT_DEVICE=$index starred) == "$index" ]] || fail "VIENNACL_EXT_DEVICE is not starred"
done
! "$program" >/dev/full 2>&1 || fail "a failed write went unnoticed"
refuses "no device matches" "$program" --device abacus
refuses VIENNACL_EXT_CACHE_MB env VIENNACL_EXT_CACHE_MB=many "$program"
chmod 777 "$work/cache"
mentions "$(report)" "kernel_cache stores nothing: another user"
unset POCL_DEVICES

# Files that name no usable driver.
echo /no/such/libvendor.so >"$OCL_ICD_VENDORS/gone.icd"
follow gone.icd "cannot be loaded" "No such file"
echo libm.so.6 >"$OCL_ICD_VENDORS/maths.icd"
follow maths.icd "not an OpenCL driver"
touch "$OCL_ICD_VENDORS/blank.icd"
follow blank.icd empty
has_pocl
for misspelt in 'libpocl.so.1.9.0\n' 'libpocl.so.2\r\n' 'libpocl.so.2 \n' '\xef\xbb\xbflibpocl.so.2\n'; do
  no_drivers
  printf '%b' "$misspelt" >"$OCL_ICD_VENDORS/pocl.icd"
  follow pocl.icd "cannot be loaded" "installed as libpocl.so.2"
  has_pocl
done

# Each vendor's driver is found, and explained when it has no hardware.
mkdir "$work/lib"
for library in libnvidia-opencl.so.1 libamdocl64.so libigdrcl.so libRusticlOpenCL.so.1; do
  cp "$mock" "$work/lib/$library"
  LD_LIBRARY_PATH=$work/lib follow "($library) is installed but not registered"
  mentions "$(LD_LIBRARY_PATH=$work/lib report)" "\"$library\", which loads but offers no device"
done

# The variables may name a library, or one file that hides the others.
no_drivers
export OCL_ICD_FILENAMES=/no/such/libvendor.so
follow 'OCL_ICD_FILENAMES names "/no/such/libvendor.so"' "cannot be loaded"
export OCL_ICD_FILENAMES=libpocl.so.2
[[ $(report) == *"$pocl_device"* ]] || follow "Not every loader reads"
has_pocl
unset OCL_ICD_FILENAMES

export OPENCL_VENDOR_PATH=$work/system/vendors
echo "$mock" >"$work/one.icd"
export OCL_ICD_VENDORS=$work/one.icd
follow "PoCL (libpocl.so.2) is installed but not registered" "not a folder" mkdir
has_pocl
export OCL_ICD_VENDORS=$work/misspelt
follow "OCL_ICD_VENDORS names \"$work/misspelt\"" "cannot be loaded"
has_pocl

# A user who may not write to the loader's folder gets a way with root and one without.
as_user=()
((EUID != 0)) || as_user=(setpriv --reuid 65534 --regid 65534 --clear-groups)
export OPENCL_VENDOR_PATH=$work/locked
mkdir -m 555 "$OPENCL_VENDOR_PATH"
mkdir -m 777 "$work/home"
install -m 755 "$program" "$work/vx-devices"
chmod 755 "$work"
as_user+=(env -u XDG_CACHE_HOME -u POCL_CACHE_DIR HOME="$work/home")
advice=$({ "${as_user[@]}" "$work/vx-devices" 2>/dev/null || true; } | awk -v RS= '/^PoCL/')
mentions "$advice" "echo libpocl.so.2 | sudo tee $work/locked/pocl.icd"
commands=$(sed -n '/without root/,$ s/^    //p' <<<"$advice")
mentions "$("${as_user[@]}" bash -ec "$commands; \"\$0\"" "$work/vx-devices")" "$pocl_device"
