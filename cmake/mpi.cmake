# Defines viennacl_ext::mpi, for asset/mpi.hpp, if MPI is found. That header is all there is to the
# component, so an installed package makes the target in this same way.
if(NOT TARGET viennacl_ext::mpi)
  set(MPI_CXX_SKIP_MPICXX ON)
  find_package(MPI QUIET COMPONENTS CXX)
  if(MPI_CXX_FOUND)
    add_library(viennacl_ext::mpi INTERFACE IMPORTED GLOBAL)
    target_link_libraries(viennacl_ext::mpi INTERFACE viennacl_ext::viennacl_ext MPI::MPI_CXX)
    target_compile_definitions(viennacl_ext::mpi INTERFACE VIENNACL_EXT_WITH_MPI)
  endif()
endif()
