#pragma once

#include "viennacl_ext/bayesopt/sampler.hpp"
#include "viennacl_ext/bridge/migration.hpp"
#include "viennacl_ext/expr/leaves.hpp"

namespace viennacl::ext::bayesopt {

/// The normals of a `sampling`, drawn once and kept on the current device. Expected improvement
/// gives the same results with either, but need not draw these again. Copies share their memory.
template <class T = double>
class normal_table {
  static constexpr codegen::element_type type = codegen::element_type_of<T>();

 public:
  normal_table(const sampling& wanted, std::size_t points)
      : draws_(wanted), normals_(drawn_normals(wanted, points, type)) {}

  const sampling& draws() const { return draws_; }
  /// An expression with a row for each sample.
  auto matrix() const { return expr::array_leaf<type, codegen::matrix_dimensions>(normals_); }

  void migrate_with(migration& move) { move.add(normals_); }

 private:
  sampling draws_;
  bridge::array normals_;
};

}  // namespace viennacl::ext::bayesopt
