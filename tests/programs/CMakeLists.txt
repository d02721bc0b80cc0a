add_executable(cache-probe cache_probe.cpp)
target_link_libraries(cache-probe PRIVATE viennacl_ext::viennacl_ext)
target_compile_options(cache-probe PRIVATE -O0)
viennacl_ext_warnings(cache-probe)
add_test(NAME kernel_cache COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/kernel_cache.sh" $<TARGET_FILE:cache-probe>)

if(VIENNACL_EXT_PROGRAMS)
  foreach(name IN ITEMS spikes spikes_reference)
    add_test(NAME vx-${name} COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/${name}.sh" $<TARGET_FILE:vx-spikes>)
    set_tests_properties(vx-${name} PROPERTIES SKIP_RETURN_CODE 77)
  endforeach()

  add_library(mock-driver MODULE mock_driver.cpp)
  target_compile_features(mock-driver PRIVATE cxx_std_20)
  viennacl_ext_warnings(mock-driver)
  add_test(NAME vx-devices
           COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/devices.sh" $<TARGET_FILE:vx-devices> $<TARGET_FILE:mock-driver>)
  set_tests_properties(vx-devices PROPERTIES SKIP_RETURN_CODE 77)
endif()
