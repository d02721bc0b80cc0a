foreach(name cache exit)
  add_executable(${name}-probe ${name}_probe.cpp)
  target_link_libraries(${name}-probe PRIVATE viennacl_ext::viennacl_ext)
  target_compile_options(${name}-probe PRIVATE -O0)
  viennacl_ext_warnings(${name}-probe)
endforeach()
add_test(NAME exit COMMAND sh -c [[for way in "" exit; do said=$("$0" $way) && test "$said" = "the same at exit" || exit; done]]
                           $<TARGET_FILE:exit-probe>)
add_test(NAME kernel_cache COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/kernel_cache.sh" $<TARGET_FILE:cache-probe>)

if(VIENNACL_EXT_PROGRAMS)
  # NAME.sh and NAME_*.sh test vx-NAME.
  file(GLOB scripts CONFIGURE_DEPENDS *.sh)
  list(FILTER scripts EXCLUDE REGEX "/(devices|kernel_cache|testing)\\.sh$")
  foreach(script IN LISTS scripts)
    cmake_path(GET script STEM name)
    string(REGEX REPLACE "_.*" "" program "vx-${name}")
    add_test(NAME vx-${name} COMMAND "${script}" $<TARGET_FILE:${program}>)
    set_tests_properties(vx-${name} PROPERTIES SKIP_RETURN_CODE 77)
  endforeach()

  add_library(mock-driver MODULE mock_driver.cpp)
  target_compile_features(mock-driver PRIVATE cxx_std_20)
  viennacl_ext_warnings(mock-driver)
  add_test(NAME vx-devices
           COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/devices.sh" $<TARGET_FILE:vx-devices> $<TARGET_FILE:mock-driver>)
  set_tests_properties(vx-devices PROPERTIES SKIP_RETURN_CODE 77)
endif()
