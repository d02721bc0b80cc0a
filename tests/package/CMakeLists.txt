# Each test builds and runs the layer in a project outside the checkout.
function(add_package_test name)
  add_test(NAME package.${name}
           COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/${name}.sh" "${PROJECT_SOURCE_DIR}" "${PROJECT_BINARY_DIR}" ${ARGN})
  cmake_path(GET CMAKE_COMMAND PARENT_PATH tools)
  set_tests_properties(
    package.${name}
    PROPERTIES SKIP_RETURN_CODE 77
               ENVIRONMENT "CXX=${CMAKE_CXX_COMPILER};CMAKE_GENERATOR=${CMAKE_GENERATOR};VIENNACL_INCLUDE_DIR=${VIENNACL_INCLUDE_DIR}"
               ENVIRONMENT_MODIFICATION "PATH=path_list_append:${tools}")
endfunction()

add_package_test(fetch_content)
if(VIENNACL_EXT_INSTALL AND PROJECT_IS_TOP_LEVEL)
  set(programs "")
  if(VIENNACL_EXT_PROGRAMS)
    set(programs vx-devices vx-dropconnect vx-spikes)
  endif()
  add_package_test(install ${programs})
  add_package_test(deb ${programs})
  # Both write the build's install manifest.
  set_tests_properties(package.install package.deb PROPERTIES RESOURCE_LOCK install_manifest)
endif()
