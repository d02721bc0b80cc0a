cmake_minimum_required(VERSION 3.22)
project(layer LANGUAGES CXX)

include(FetchContent)
FetchContent_Declare(viennacl_ext GIT_REPOSITORY "${REPOSITORY}" GIT_TAG main)
FetchContent_MakeAvailable(viennacl_ext)

add_executable(layer masked_layer.cpp)
target_link_libraries(layer PRIVATE viennacl_ext::viennacl_ext)
