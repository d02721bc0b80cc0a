find_package(Catch2 REQUIRED)
find_path(RANDOM123_INCLUDE_DIR Random123/philox.h REQUIRED)

file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
add_library(test-support OBJECT ${support})
target_include_directories(test-support PUBLIC .)
target_include_directories(test-support SYSTEM PRIVATE "${RANDOM123_INCLUDE_DIR}")
target_link_libraries(test-support PUBLIC viennacl_ext::viennacl_ext Catch2::Catch2 ${CMAKE_DL_LIBS})
target_compile_options(test-support PRIVATE -O0)
set_source_files_properties(support/reference_masks.cpp PROPERTIES COMPILE_OPTIONS -O2) # It goes bit by bit.
viennacl_ext_warnings(test-support)

# A suite is a folder, whose tests bear its name as a tag.
set(VIENNACL_EXT_SUITES "*" CACHE STRING "The suites to build: folders of tests/")
list(TRANSFORM VIENNACL_EXT_SUITES APPEND "/*.cpp" OUTPUT_VARIABLE patterns)
file(GLOB sources RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" CONFIGURE_DEPENDS ${patterns})
list(FILTER sources EXCLUDE REGEX "^(compile_errors|fuzz|programs|property|support)/")
list(TRANSFORM sources REPLACE "/.*" "" OUTPUT_VARIABLE suites)
list(REMOVE_DUPLICATES suites)
add_executable(vx-tests ${sources})
target_link_libraries(vx-tests PRIVATE test-support)
target_compile_options(vx-tests PRIVATE -UNDEBUG -O0) # Builds several times faster.
target_compile_definitions(vx-tests PRIVATE VX_TESTS_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
viennacl_ext_compile_by_folder(vx-tests)
viennacl_ext_warnings(vx-tests)

file(GLOB sources CONFIGURE_DEPENDS property/*.cpp)
add_executable(vx-property-tests ${sources})
target_link_libraries(vx-property-tests PRIVATE test-support)
# Users' -fsanitize=undefined implies the last flag, under which GCC folds fewer constants.
target_compile_options(vx-property-tests PRIVATE -UNDEBUG -O0 -fno-delete-null-pointer-checks)
viennacl_ext_compile_by_folder(vx-property-tests)
viennacl_ext_warnings(vx-property-tests)

# Errors must be the same without assertions.
add_executable(vx-tests-ndebug bridge/assignment.cpp expr/bernoulli.cpp runtime/devices.cpp)
target_link_libraries(vx-tests-ndebug PRIVATE test-support)
target_compile_options(vx-tests-ndebug PRIVATE -DNDEBUG -O0)
add_test(NAME errors_with_ndebug COMMAND vx-tests-ndebug "[errors],[no-fp64]")
set_tests_properties(errors_with_ndebug PROPERTIES ENVIRONMENT VX_TEST_DISGUISE=no-fp64)

# add_suite(name filter [VARIABLE=value ...]). PoCL offers two devices if asked; others ignore it.
function(add_suite name filter)
  add_test(NAME ${name} COMMAND vx-tests "${filter}")
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "${ARGN}" FAIL_REGULAR_EXPRESSION "No tests ran")
endfunction()

# A disguise checks the logic of another device's kernels. How PoCL would optimise them is beside
# the point, and would take most of the time.
set(unoptimised POCL_EXTRA_BUILD_FLAGS=-cl-opt-disable)

if(CMAKE_BUILD_TYPE STREQUAL Sanitized)
  set(left_out "~[repetitive]")
endif()

foreach(suite IN LISTS suites)
  if(suite STREQUAL runtime)
    add_suite(${suite} "[${suite}]" "POCL_DEVICES=pthread basic")
  else()
    add_suite(${suite} "[${suite}]${left_out}")
  endif()
  if(NOT suite MATCHES "^(runtime|io)$")
    add_suite(${suite}.gpu_form "[${suite}][forms]" VX_TEST_DISGUISE=gpu ${unoptimised})
  endif()
endforeach()
add_test(NAME reference COMMAND sh -c [[test -d "$VIENNACL_EXT_REFERENCE" || exit 77; exec "$0" "[reference]" ]]
                                $<TARGET_FILE:vx-tests>)
set_tests_properties(reference PROPERTIES SKIP_RETURN_CODE 77)
add_suite(two_devices "[devices]" "POCL_DEVICES=pthread basic")
add_suite(small_gpu "[limits]" VX_TEST_DISGUISE=gpu,small ${unoptimised})
add_suite(narrow_cpu "[limits]" VX_TEST_DISGUISE=narrow ${unoptimised})
add_suite(exhaustion "[exhaustion]" POCL_MEMORY_LIMIT=1)
add_suite(huge "[huge]")
set_tests_properties(huge PROPERTIES SKIP_REGULAR_EXPRESSION "skipped, as")
set_tests_properties(exhaustion PROPERTIES RUN_SERIAL ON)
add_suite(picky_gpu "[limits],[kernel-limit]" VX_TEST_DISGUISE=gpu,picky ${unoptimised})
add_suite(no_subnormals "[no-subnormals]" VX_TEST_DISGUISE=no-subnormals POCL_EXTRA_BUILD_FLAGS=-cl-denorms-are-zero)
foreach(flaw outdated unavailable no-compiler llvmpipe)
  add_suite(unusable.${flaw} "[unusable]" VX_TEST_DISGUISE=first-${flaw} "POCL_DEVICES=pthread basic")
endforeach()
add_suite(no_fp64 "[no-fp64]" VX_TEST_DISGUISE=no-fp64)
file(MAKE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/no_drivers")
add_suite(no_device "[no-device]" "OCL_ICD_VENDORS=${CMAKE_CURRENT_BINARY_DIR}/no_drivers" OCL_ICD_FILENAMES=)

# The same trees on each of PoCL's two devices. They share a compiler, so only one needs to spend
# most of its time optimising.
add_test(NAME property.pthread COMMAND vx-property-tests)
set_tests_properties(property.pthread PROPERTIES ENVIRONMENT POCL_DEVICES=pthread COST 1000)
add_test(NAME property.basic COMMAND vx-property-tests)
set_tests_properties(property.basic PROPERTIES ENVIRONMENT "POCL_DEVICES=basic;${unoptimised}")
add_test(NAME property.gpu_form COMMAND vx-property-tests)
set_tests_properties(property.gpu_form PROPERTIES ENVIRONMENT "VX_TEST_DISGUISE=gpu;VX_TEST_TREES=35;VX_TEST_TREE_STEP=5;${unoptimised}")

# Oclgrind reports races and accesses out of bounds. It cannot run optimised code.
find_program(OCLGRIND oclgrind)
function(add_oclgrind_suite name disguise filter)
  add_test(NAME oclgrind.${name} COMMAND "${OCLGRIND}" --data-races --check-api --build-options -cl-opt-disable
                                         ${ARGN} $<TARGET_FILE:vx-tests> "${filter}")
  set_tests_properties(
    oclgrind.${name}
    PROPERTIES ENVIRONMENT "VIENNACL_EXT_DEVICE=;VX_TEST_DISGUISE=${disguise}"
               FAIL_REGULAR_EXPRESSION "data race|Invalid |[Uu]ninitialized|divergence|FATAL|runtime error|No tests ran")
endfunction()
if(OCLGRIND)
  add_oclgrind_suite(gpu_form "" "[forms]~[large]")
  add_oclgrind_suite(cpu_form cpu,narrow "[forms]~[large]~[lengthy]")
  # Following uninitialised values is slow, but far less so in small groups.
  add_oclgrind_suite(small_gpu "" "[forms]~[large]~[lengthy],[climb]" --uninitialized --max-wgsize 16 --local-mem-size 4096)
endif()

function(add_compile_error mistake message)
  add_library(mistake-${mistake} OBJECT EXCLUDE_FROM_ALL compile_errors/mistakes.cpp)
  target_link_libraries(mistake-${mistake} PRIVATE viennacl_ext::viennacl_ext)
  target_compile_definitions(mistake-${mistake} PRIVATE MISTAKE_${mistake})
  set_target_properties(mistake-${mistake} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
  add_test(NAME compile_error.${mistake}
           COMMAND "${CMAKE_COMMAND}" "-DBUILD=${PROJECT_BINARY_DIR}" -DTARGET=mistake-${mistake}
                   "-DMESSAGE=${message}" -P "${CMAKE_CURRENT_SOURCE_DIR}/compile_errors/check.cmake")
  set_tests_properties(compile_error.${mistake} PROPERTIES RESOURCE_LOCK build_tree)
endfunction()

add_compile_error(element_type "an element must be bool")
add_compile_error(vector_with_matrix "cannot mix a vector with a matrix")
add_compile_error(matrix_times_matrix "write element_prod or prod")
