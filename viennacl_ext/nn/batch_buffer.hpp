#pragma once

#include <cstddef>
#include <optional>

#include "viennacl_ext/bridge/migration.hpp"
#include "viennacl_ext/expr/expressions.hpp"

namespace viennacl::ext::nn {

/// A matrix with a row per example. It only ever grows, so a short last batch allocates nothing.
template <class T>
class batch_buffer {
 public:
  void resize(const bridge::domain& wanted) {
    rows_ = wanted.shape[codegen::row];
    if (memory_ && rows_ <= memory_->size1() && memory_->size2() == wanted.shape[codegen::column]) {
      return;
    }
    memory_.emplace(bridge::storage<codegen::matrix_dimensions>(
        bridge::allocate(codegen::element_type_of<T>(), wanted, true, bridge::contents::unset)));
  }

  void migrate_with(migration& move) { move.add(memory_); }

  std::size_t examples() const { return rows_; }
  matrix_range<matrix<T>> rows() const {
    return {*memory_, range(0, rows_), range(0, memory_->size2())};
  }

 private:
  std::optional<matrix<T>> memory_;
  std::size_t rows_ = 0;
};

}  // namespace viennacl::ext::nn
