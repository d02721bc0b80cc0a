#pragma once

#include <cstddef>
#include <memory>
#include <optional>

#include "viennacl_ext/bridge/migration.hpp"
#include "viennacl_ext/expr/expressions.hpp"

namespace viennacl::ext::nn {

/// A matrix with a row per example. It only ever grows, so a short last batch allocates nothing.
template <class T>
class batch_buffer {
 public:
  /// Prepares for new rows. Expressions of the former ones become stale, and views that were lent
  /// keep the memory.
  void renew(const bridge::domain& wanted) {
    rows_ = wanted.shape[codegen::row];
    if (memory_ && loan_.expired() && rows_ <= memory_->size1() &&
        memory_->size2() == wanted.shape[codegen::column]) {
      return give_up();
    }
    memory_.emplace(bridge::storage<codegen::matrix_dimensions>(
        bridge::allocate(codegen::element_type_of<T>(), wanted, true, bridge::contents::unset)));
    loan_.reset();
  }
  void give_up() { bridge::give_up(memory_->handle()); }
  runtime::claim claim() const { return runtime::claim(bridge::array_of(*memory_).memory); }

  /// The rows, which stay as they are for as long as the view or a copy of it lives.
  matrix_range<matrix<T>> lend() {
    const auto witness = std::make_shared<bool>();
    loan_ = witness;
    matrix_range<matrix<T>> view = rows();
    bridge::stamp(view.handle(), witness);
    return view;
  }

  void migrate_with(migration& move) { move.add(memory_); }

  std::size_t examples() const { return rows_; }
  matrix_range<matrix<T>> rows() const {
    return {*memory_, range(0, rows_), range(0, memory_->size2())};
  }

 private:
  std::optional<matrix<T>> memory_;
  std::size_t rows_ = 0;
  std::weak_ptr<void> loan_;
};

}  // namespace viennacl::ext::nn
