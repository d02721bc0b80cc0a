cmake_minimum_required(VERSION 3.22)
project(layer LANGUAGES CXX)

find_package(viennacl_ext REQUIRED)

add_executable(layer masked_layer.cpp)
target_link_libraries(layer PRIVATE viennacl_ext::viennacl_ext)
