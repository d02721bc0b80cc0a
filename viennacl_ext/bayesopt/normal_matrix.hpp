#pragma once

#include <algorithm>
#include <cmath>

#include "viennacl_ext/bayesopt/evaluation.hpp"
#include "viennacl_ext/bayesopt/normals.hpp"
#include "viennacl_ext/expr/node.hpp"

namespace viennacl::ext::bayesopt {

/// The normals that expected improvement uses, as a matrix expression with a row for each sample.
template <class T = double>
class normal_matrix final : public expr::node<normal_matrix<T>, codegen::element_type_of<T>(),
                                              codegen::matrix_dimensions> {
 public:
  normal_matrix(const sampling& wanted, std::size_t points)
      : normal_matrix::node({codegen::shape::matrix(wanted.samples, points)}), wanted_(wanted) {
    require_valid(wanted, points);
  }

  void bind(codegen::operand_list& operands) const {
    bind_normals(operands, identity_, wanted_, normal_matrix::type, this->domain());
  }
  static codegen::value_id lower(codegen::graph& values, codegen::axis_map along) {
    return values.next_array(along);
  }
  auto on_host() const {
    host::values<T> normals(this->shape());
    Eigen::Index at = 0;
    for (const double z : host_normals(wanted_, this->size2()).entries) {
      normals.entries[at] = static_cast<T>(z);
      normals.set_slack(at++, quantile_error(normal_matrix::type) * std::abs(z));
    }
    return normals;
  }

 private:
  sampling wanted_;
  codegen::argument identity_{0};
};

}  // namespace viennacl::ext::bayesopt
