#!/usr/bin/env bash
# The .deb names its dependencies, and works where it is unpacked.
# shellcheck source=tests/package/consumer.sh
source "$(dirname "$0")/consumer.sh"

for tool in dpkg-deb dpkg-shlibdeps file; do
  command -v $tool >/dev/null || skip "$tool is not installed"
done
cpack --config "$build_folder/CPackConfig.cmake" -B "$work"
package=("$work"/libviennacl-ext-dev_*.deb)

depends=$(dpkg-deb --field "${package[0]}" Depends)
mentions "$depends" libviennacl-dev libeigen3-dev opencl-dev
((${#programs[@]} == 0)) || mentions "$depends" libstdc++6 libopencl
mentions "$(dpkg-deb --field "${package[0]}" Recommends)" opencl-icd

dpkg-deb --extract "${package[0]}" "$work/root"
mv "$work/root/usr" "$work/prefix"
notices=$work/prefix/share/doc/$(dpkg-deb --field "${package[0]}" Package)
cmp "$source_folder/cmake/copyright" "$notices/copyright"
if ((${#programs[@]} > 0)) && [[ -f /usr/share/doc/libcli11-dev/copyright ]]; then
  mentions "$(<"$notices/copyright.CLI11")" "Redistributions in binary form"
fi
try_prefix
