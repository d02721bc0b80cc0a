# Read by find_package(viennacl_ext). Dependencies are looked up on the user's machine.
include(CMakeFindDependencyMacro)
find_dependency(OpenCL)
find_dependency(Eigen3 3.4 NO_MODULE)
find_dependency(Threads)
find_dependency(ZLIB)

# ViennaCL's packages come without a CMake file.
find_path(VIENNACL_INCLUDE_DIR viennacl/vector.hpp)
if(NOT EXISTS "${VIENNACL_INCLUDE_DIR}/viennacl/vector.hpp")
  set(viennacl_ext_FOUND FALSE)
  set(viennacl_ext_NOT_FOUND_MESSAGE
      "ViennaCL's headers were not found. Install libviennacl-dev or set VIENNACL_INCLUDE_DIR.")
  return()
endif()

if(NOT TARGET viennacl_ext::viennacl_ext)
  include("${CMAKE_CURRENT_LIST_DIR}/viennacl_ext-targets.cmake")
  target_include_directories(viennacl_ext::viennacl_ext INTERFACE "${VIENNACL_INCLUDE_DIR}")
endif()

if(mpi IN_LIST viennacl_ext_FIND_COMPONENTS)
  include("${CMAKE_CURRENT_LIST_DIR}/mpi.cmake")
  if(TARGET viennacl_ext::mpi)
    set(viennacl_ext_mpi_FOUND TRUE)
  elseif(viennacl_ext_FIND_REQUIRED_mpi)
    set(viennacl_ext_FOUND FALSE)
    set(viennacl_ext_NOT_FOUND_MESSAGE "The component mpi needs MPI, such as libopenmpi-dev.")
  endif()
endif()
