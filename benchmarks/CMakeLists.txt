find_package(benchmark REQUIRED)
find_package(CLI11 REQUIRED)
find_path(BOOST_INCLUDE_DIR boost/compute.hpp REQUIRED)

set(VIENNACL_EXT_PEER_FLAGS "-march=native" CACHE STRING "Flags that vectorise vx-bench's Eigen peers")
set(time_unit "")
if(benchmark_VERSION VERSION_GREATER_EQUAL 1.8)
  set(time_unit "s")
endif()

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(vx-bench ${sources})
target_link_libraries(vx-bench PRIVATE viennacl_ext::viennacl_ext benchmark::benchmark CLI11::CLI11)
target_include_directories(vx-bench SYSTEM PRIVATE "${BOOST_INCLUDE_DIR}")
target_compile_definitions(vx-bench PRIVATE BENCHMARK_TIME_UNIT="${time_unit}")
# GCC 12 reports its own AVX-512 intrinsics as uninitialised (GCC bug 105593).
target_compile_options(vx-bench PRIVATE ${VIENNACL_EXT_PEER_FLAGS} -ffp-contract=fast
                                        $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
viennacl_ext_warnings(vx-bench)
# Code for this very processor could crash wherever else it is installed.
if(NOT VIENNACL_EXT_PEER_FLAGS MATCHES "native")
  viennacl_ext_install_program(vx-bench)
endif()

add_executable(vx-false-reports false_reports/main.cpp)
target_link_libraries(vx-false-reports PRIVATE viennacl_ext::viennacl_ext CLI11::CLI11)
target_compile_options(vx-false-reports PRIVATE -O0) # Its work is in the library.
viennacl_ext_warnings(vx-false-reports)

add_executable(vx-bench-read reading/read_one.cpp)
target_link_libraries(vx-bench-read PRIVATE viennacl_ext::viennacl_ext)
viennacl_ext_warnings(vx-bench-read)
