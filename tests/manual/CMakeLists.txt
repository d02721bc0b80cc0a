# Compiles the C++ blocks of the README and the manual.
file(GLOB pages CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/README.md" "${PROJECT_SOURCE_DIR}/docs/*.md")
add_custom_command(
  OUTPUT blocks.cpp
  COMMAND awk -f "${CMAKE_CURRENT_SOURCE_DIR}/extract.awk" ${pages} > blocks.cpp
  DEPENDS extract.awk ${pages}
  VERBATIM)
add_library(manual-blocks OBJECT EXCLUDE_FROM_ALL blocks.cpp)
target_link_libraries(manual-blocks PRIVATE viennacl_ext::viennacl_ext $<TARGET_NAME_IF_EXISTS:viennacl_ext::mpi>)
target_compile_options(manual-blocks PRIVATE -O0)
set_target_properties(manual-blocks PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
add_test(NAME manual COMMAND "${CMAKE_COMMAND}" --build "${PROJECT_BINARY_DIR}" --target manual-blocks)
set_tests_properties(manual PROPERTIES RESOURCE_LOCK build_tree)
