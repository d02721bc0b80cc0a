#pragma once

#include <initializer_list>
#include <iterator>
#include <optional>
#include <type_traits>
#include <vector>

#include "viennacl_ext/bridge/stock_containers.hpp"

namespace viennacl::ext {

/// Moves containers to another context, all or none: each is copied as it is added, and they take
/// their copies only on commit(). A class joins in with a member such as
///
///     void migrate_with(vx::migration& move) { move.add(weights_, bias_); }
class migration {
 public:
  explicit migration(const device& destination);
  /// Throws a context_error for a context of main memory.
  explicit migration(const viennacl::context& destination);

  template <class... Objects>
  void add(Objects&... objects) {
    (add_one(objects), ...);
  }
  /// For arrays that are never written again, so that expressions of the old buffers stay right.
  void add_constants(std::initializer_list<bridge::array*> constants) {
    for (bridge::array* each : constants) add_array(*each, false);
  }
  void commit();

 private:
  void add_one(bridge::array& owner) { add_array(owner, true); }
  template <class T>
  void add_one(scalar<T>& value) {
    add_memory(value.handle(), std::is_same_v<T, double>);
  }
  template <class T, unsigned Alignment>
  void add_one(vector<T, Alignment>& values) {
    add_dense<T>(values);
  }
  template <class T, class Order, unsigned Alignment>
  void add_one(matrix<T, Order, Alignment>& values) {
    add_dense<T>(values);
  }
  template <class T, unsigned Alignment>
  void add_one(compressed_matrix<T, Alignment>& sparse) {
    for (backend::mem_handle* part :
         {&sparse.handle(), &sparse.handle1(), &sparse.handle2(), &sparse.handle3()}) {
      add_memory(*part, std::is_same_v<T, double>);
    }
  }
  template <class Object>
  void add_one(std::optional<Object>& object) {
    if (object) add_one(*object);
  }
  template <class Object>
  void add_one(Object& object) {
    if constexpr (requires { object.migrate_with(*this); }) {
      object.migrate_with(*this);
    } else if constexpr (
        requires { std::begin(object); } && !requires { object.handle(); }) {
      for (auto& each : object) add_one(each);
    } else {
      static_assert(
          !std::is_same_v<Object, Object>,
          "viennacl_ext: migrate takes whole containers that are not const, collections of "
          "them, and classes with migrate_with(); views and expressions stay behind.");
    }
  }

  template <class T>
  void add_dense(auto& values) {
    if constexpr (std::is_same_v<T, bool>) {
      add_one(values.bits());
    } else {
      add_memory(values.handle(), std::is_same_v<T, double>);
    }
  }

  void add_array(bridge::array& owner, bool may_change);
  void add_memory(backend::mem_handle& handle, bool holds_double);

  runtime::buffer copy_of(cl_mem memory, const ocl::context& source, std::size_t bytes) const;

  template <class Owner>
  struct pending {
    Owner* owner;
    runtime::buffer copy;
    std::size_t bytes;
  };

  const ocl::context& destination_;
  std::vector<pending<backend::mem_handle>> handles_;
  std::vector<pending<bridge::array>> arrays_;
  std::vector<runtime::buffer> left_;  ///< the buffers that commit() gives up
};

/// Moves containers, with their contents, to a device or a viennacl::context. Work on them then
/// runs there, ViennaCL's own included. If this throws, nothing has moved.
template <class Destination, class... Objects>
void migrate(const Destination& destination, Objects&... objects) {
  migration move(destination);
  move.add(objects...);
  move.commit();
}

}  // namespace viennacl::ext
