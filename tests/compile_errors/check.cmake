# Passes if building TARGET gives exactly one error, and that contains MESSAGE.
execute_process(COMMAND "${CMAKE_COMMAND}" --build "${BUILD}" --target ${TARGET}
                OUTPUT_VARIABLE output ERROR_VARIABLE output)
string(REPLACE ";" "," output "${output}")
string(REGEX MATCHALL "error: [^\n]*" errors "${output}")
list(LENGTH errors count)
if(NOT count EQUAL 1 OR NOT errors MATCHES "${MESSAGE}")
  message(FATAL_ERROR "Expected one error with \"${MESSAGE}\", but got:\n${output}")
endif()
