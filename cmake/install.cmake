# Installs the library, its CMake package and the manual.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

# Builds what is installed and no more. The programs add themselves.
add_custom_target(vx-installed)
add_dependencies(vx-installed viennacl_ext)

install(TARGETS viennacl_ext EXPORT viennacl_ext-targets INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(DIRECTORY viennacl_ext TYPE INCLUDE FILES_MATCHING PATTERN *.hpp)

set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/viennacl_ext")
set(version_file "${PROJECT_BINARY_DIR}/viennacl_ext-config-version.cmake")
write_basic_package_version_file("${version_file}" COMPATIBILITY SameMinorVersion)
install(EXPORT viennacl_ext-targets NAMESPACE viennacl_ext:: DESTINATION "${package_folder}")
install(FILES cmake/viennacl_ext-config.cmake cmake/mpi.cmake "${version_file}" DESTINATION "${package_folder}")

# Laid out as in the repository, so that the links between the pages hold.
set(manual_folder "${CMAKE_INSTALL_DATAROOTDIR}/doc/viennacl_ext")
install(FILES README.md CHANGELOG.md DESTINATION "${manual_folder}")
install(DIRECTORY docs DESTINATION "${manual_folder}")
install(DIRECTORY examples/tutorials DESTINATION "${manual_folder}/examples")
# Credits the data that is compiled into the programs.
install(FILES examples/data/README.md DESTINATION "${manual_folder}/examples/data")
