#pragma once

#include <cstddef>
#include <type_traits>
#include <utility>

#include "viennacl_ext/bridge/migration.hpp"
#include "viennacl_ext/eigen/transfer.hpp"
#include "viennacl_ext/primitives/list_storage.hpp"

namespace viennacl::ext {
namespace primitives {

/// What nonzero and compress give.
template <class T>
concept list_value = requires(const T& value, list_storage& storage) {
  value.fill(storage);
};

}  // namespace primitives

/// Entries whose number is known only to the device, up to a capacity that the host knows.
template <class T>
class list {
  static_assert(!std::is_same_v<T, bool>, "viennacl_ext: a list holds numbers.");
  static constexpr codegen::element_type type = codegen::element_type_of<T>();

 public:
  /// It takes the capacity that the first assignment could need.
  list() = default;
  explicit list(std::size_t capacity) : storage_(type, capacity, nullptr) {}
  list(std::size_t capacity, const viennacl::context& where)
      : storage_(type, capacity, bridge::opencl_context_of("list", where)) {}
  template <primitives::list_value Value>
  list(const Value& value) {
    value.fill(storage_);
  }
  // NOLINTNEXTLINE(bugprone-exception-escape): only a shape that is too large throws.
  list(list&& other) noexcept {
    std::swap(storage_, other.storage_);
    other.storage_.buffer() = bridge::left_behind(storage_.buffer());
  }
  // NOLINTNEXTLINE(performance-noexcept-move-constructor): the ledger calls the driver.
  list& operator=(list&& other) {
    const primitives::list_storage mine = storage_;
    storage_.replace(other.storage_);
    other.storage_.replace(mine);
    return *this;
  }
  ~list() = default;

  /// If the entries do not fit, the list keeps as many as do, and the next wait throws.
  template <primitives::list_value Value>
  list& operator=(const Value& value) {
    value.fill(storage_);
    return *this;
  }

  std::size_t capacity() const { return storage_.capacity(); }
  /// Waits for the device.
  std::size_t size() const { return storage_.size(); }
  /// The size as a scalar expression, which stays on the device.
  auto count() const {
    return expr::array_leaf<codegen::element_type::i32, codegen::scalar_dimensions>(
        storage_.count());
  }
  /// A vector as long as the capacity, of which the first count() entries are the list's.
  auto entries() const {
    return expr::array_leaf<type, codegen::vector_dimensions>(storage_.entries(capacity()));
  }

  void migrate_with(migration& move) { move.add(storage_.buffer()); }
  primitives::list_storage& storage() { return storage_; }
  const primitives::list_storage& storage() const { return storage_; }

 private:
  primitives::list_storage storage_{type};
};

template <class T>
Eigen::VectorX<T> to_eigen(const list<T>& values) {
  Eigen::VectorX<T> host(values.size());
  ext::copy(ext::project(values.entries(), range(0, static_cast<std::size_t>(host.size()))), host);
  return host;
}

}  // namespace viennacl::ext
