# cmake -DBASE=dir -DFILES=a;b -DFUNCTION=ns::name -DOUTPUT=file.cpp -P embed.cmake
# Writes `std::string_view FUNCTION(std::string_view path)`, which gives each file's text.
string(REGEX MATCH "^(.*)::([^:]*)$" unused "${FUNCTION}")
set(source "#include <string_view>\n\nnamespace ${CMAKE_MATCH_1} {\n")
string(APPEND source "std::string_view ${CMAKE_MATCH_2}(std::string_view path) {\n")
foreach(path IN LISTS FILES)
  file(READ "${BASE}/${path}" text)
  string(APPEND source "  if (path == \"${path}\") return R\"embedded(${text})embedded\";\n")
endforeach()
string(APPEND source "  return {};\n}\n}\n")
file(WRITE "${OUTPUT}" "${source}")
