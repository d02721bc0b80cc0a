cmake_minimum_required(VERSION 3.22)
project(layer LANGUAGES CXX)

find_package(viennacl_ext REQUIRED OPTIONAL_COMPONENTS mpi)
if(viennacl_ext_mpi_FOUND)
  file(WRITE "${PROJECT_BINARY_DIR}/ranks.cpp" "#include <viennacl_ext/asset/mpi.hpp>\n")
  add_library(ranks OBJECT "${PROJECT_BINARY_DIR}/ranks.cpp")
  target_link_libraries(ranks PRIVATE viennacl_ext::mpi)
endif()

add_executable(layer masked_layer.cpp)
target_link_libraries(layer PRIVATE viennacl_ext::viennacl_ext)
