// Each mistake must fail to compile with one error; check.cmake builds them one at a time.
#include "viennacl_ext/viennacl_ext.hpp"

using namespace viennacl::linalg;

void mistake([[maybe_unused]] viennacl::vector<float>& x,
             [[maybe_unused]] viennacl::vector<long double>& wide,
             [[maybe_unused]] viennacl::vector<bool>& r,
             [[maybe_unused]] viennacl::matrix<float>& A,
             [[maybe_unused]] viennacl::matrix<bool>& R) {
#if defined(MISTAKE_element_type)
  x = element_prod(wide, r);
#elif defined(MISTAKE_vector_with_matrix)
  A = element_prod(A, r);
#elif defined(MISTAKE_matrix_times_matrix)
  A = A * R;
#endif
}
