# Compiles the files that follow, given relative to `base`, into `target` as `function`.
function(viennacl_ext_embed target function base)
  set(output "${CMAKE_CURRENT_BINARY_DIR}/${target}_embedded.cpp")
  set(script "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/embed.cmake")
  list(TRANSFORM ARGN PREPEND "${base}/" OUTPUT_VARIABLE paths)
  add_custom_command(
    OUTPUT "${output}"
    COMMAND "${CMAKE_COMMAND}" "-DBASE=${base}" "-DFILES=${ARGN}" "-DFUNCTION=${function}"
            "-DOUTPUT=${output}" -P "${script}"
    DEPENDS ${paths} "${script}"
    VERBATIM)
  target_sources(${target} PRIVATE "${output}")
endfunction()

# Most of a file's time goes into ViennaCL's and Eigen's headers, so each folder is compiled as one
# unit. Names in anonymous namespaces must therefore differ within a folder.
function(viennacl_ext_compile_by_folder target)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME group)
    set_source_files_properties("${source}" PROPERTIES UNITY_GROUP "${group}")
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
endfunction()

function(viennacl_ext_warnings target)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wconversion)
endfunction()

# Optional, because ./dev demo builds only some of the programs.
function(viennacl_ext_install_program target)
  if(VIENNACL_EXT_INSTALL)
    install(TARGETS ${target} OPTIONAL)
    add_dependencies(vx-installed ${target})
  endif()
endfunction()
