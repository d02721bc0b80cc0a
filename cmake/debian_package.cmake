# Makes cpack pack what is installed as a .deb.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "whole ViennaCL statements as single OpenCL kernels")
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)

set(CPACK_DEBIAN_PACKAGE_NAME libviennacl-ext-dev)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_PACKAGE_MAINTAINER "The viennacl_ext project" CACHE STRING "The .deb's Maintainer field")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "A C++20 extension to ViennaCL: headers, static library, CMake package,\nprograms and manual.")

# These are for compiling against the library; dpkg-shlibdeps adds what the programs need.
set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "libviennacl-dev (>= 1.7.1), libeigen3-dev (>= 3.4), zlib1g-dev, ocl-icd-opencl-dev | opencl-dev")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Not a dependency, because a GPU's driver is often installed without a package.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "pocl-opencl-icd | opencl-icd")

# CLI11's notice must accompany the programs, and its package is not among our dependencies.
set(notices "${PROJECT_BINARY_DIR}/debian_notices")
configure_file(cmake/copyright "${notices}/copyright" COPYONLY NO_SOURCE_PERMISSIONS)
set(cli11_notice /usr/share/doc/libcli11-dev/copyright)
if(VIENNACL_EXT_PROGRAMS AND EXISTS "${cli11_notice}")
  configure_file("${cli11_notice}" "${notices}/copyright.CLI11" COPYONLY NO_SOURCE_PERMISSIONS)
endif()
set(CPACK_INSTALLED_DIRECTORIES "${notices}" "usr/share/doc/${CPACK_DEBIAN_PACKAGE_NAME}")

include(CPack)
