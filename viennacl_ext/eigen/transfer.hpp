#pragma once

#include <type_traits>
#include <utility>

#include <Eigen/Core>

#include "viennacl_ext/bridge/transfer.hpp"
#include "viennacl_ext/expr/expressions.hpp"

namespace viennacl::ext {
namespace eigen {

/// Up to this many entries, Eigen reorders a matrix sooner than a device would.
inline constexpr Eigen::Index reordered_on_host = 1 << 16;

template <class T, bool RowMajor>
using dense =
    Eigen::Matrix<T, Eigen::Dynamic, Eigen::Dynamic, RowMajor ? Eigen::RowMajor : Eigen::ColMajor>;

template <class Derived>
void take_dense(const Eigen::DenseBase<Derived>&);

template <class T>
concept dense_object = requires(T& object) {
  eigen::take_dense(object);
};

/// A container's own spelling of its element type, such as `char` or `long long`.
template <class Value>
struct element_of {
  using value_type = typename expr::kind_of<Value>::element;
};

template <codegen::dimension_set Dimensions, class Host>
codegen::shape shape_of(const Host& host) {
  const auto size = [](Eigen::Index extent) { return static_cast<std::size_t>(extent); };
  if constexpr (Dimensions == codegen::vector_dimensions) {
    static_assert(Host::IsVectorAtCompileTime,
                  "viennacl_ext: a vector goes with an Eigen vector, not a matrix.");
    return codegen::shape::vector(size(host.size()));
  } else {
    static_assert(Dimensions == codegen::matrix_dimensions,
                  "viennacl_ext: Eigen objects go with vectors and matrices.");
    return codegen::shape::matrix(size(host.rows()), size(host.cols()));
  }
}

template <class Host, class Device>
constexpr void require_same_element() {
  static_assert(codegen::element_type_of<typename Host::Scalar>() == expr::node_of<Device>::type,
                "viennacl_ext: copy needs equal element types; use cast<T>() first.");
}

template <class Host>
bridge::host_layout layout_of(const Host& host) {
  const Eigen::Index pitch = host.outerSize() > 1 ? host.outerStride() : host.innerSize();
  return {static_cast<std::size_t>(pitch), Host::IsRowMajor};
}

template <class Host>
inline constexpr bool is_in_memory = (Host::Flags & Eigen::DirectAccessBit) != 0;

/// Whether a transfer can use the object's own memory.
template <class Host>
bool suits(const Host& host, const bridge::array& device) {
  const bool same_order =
      Host::IsRowMajor == device.row_major || !device.view.shape.has(codegen::column);
  return host.innerStride() == 1 &&
         (host.outerSize() <= 1 || host.outerStride() >= host.innerSize()) &&
         (same_order || host.size() > reordered_on_host);
}

/// Calls `use` with a matrix of the host object's shape, in the device's order.
template <class Host>
void with_staging(const Host& host, const bridge::array& device, auto use) {
  if (device.row_major) {
    use(dense<typename Host::Scalar, true>(host.rows(), host.cols()));
  } else {
    use(dense<typename Host::Scalar, false>(host.rows(), host.cols()));
  }
}

template <class Host>
void upload(const Host& host, bridge::array& target) {
  if constexpr (is_in_memory<Host>) {
    if (suits(host, target)) return bridge::upload(target, host.data(), layout_of(host));
  }
  with_staging(host, target, [&](auto staged) {
    staged = host.matrix();
    bridge::upload(target, staged.data(), layout_of(staged));
  });
}

template <class Host>
void download(const bridge::array& source, Host& host) {
  if constexpr (is_in_memory<Host>) {
    if (suits(host, source)) return bridge::download(source, host.data(), layout_of(host));
  }
  with_staging(host, source, [&](auto staged) {
    bridge::download(source, staged.data(), layout_of(staged));
    host.matrix() = staged;
  });
}

template <codegen::dimension_set Dimensions, class Host>
bridge::storage<Dimensions> upload_new(const Host& host, bool row_major) {
  bridge::array fresh =
      bridge::allocate(codegen::element_type_of<typename Host::Scalar>(),
                       {shape_of<Dimensions>(host)}, row_major, bridge::contents::unset);
  upload(host, fresh);
  return bridge::storage<Dimensions>(std::move(fresh));
}

/// Calls `use` with an array that holds the tree's value.
template <class Tree>
void with_array(const Tree& tree, auto use) {
  if constexpr (expr::in_memory<Tree>) {
    use(tree.array());
  } else {
    bridge::temporary value(Tree::type, tree.domain(), true);
    tree.assign_to(value.get());
    use(value.get());
  }
}

}  // namespace eigen

/// A new container on the current device: a viennacl::vector for an Eigen vector, otherwise a
/// viennacl::matrix of the given order.
template <class Order = row_major, class Derived>
auto to_device(const Eigen::DenseBase<Derived>& host) {
  using T = typename Derived::Scalar;
  if constexpr (Derived::IsVectorAtCompileTime) {
    return vector<T>(eigen::upload_new<codegen::vector_dimensions>(host.derived(), true));
  } else {
    return matrix<T, Order>(
        eigen::upload_new<codegen::matrix_dimensions>(host.derived(), is_row_major<Order>::value));
  }
}

/// Copies into a container or a view. Up to 1 MiB, this does not wait for the device.
template <class Derived, expr::writable Target>
void copy(const Eigen::DenseBase<Derived>& host, Target&& target) {
  eigen::require_same_element<Derived, Target>();
  constexpr codegen::dimension_set dimensions = expr::kind_of<Target>::dimensions;
  bridge::array destination = expr::array_behind(target);
  if constexpr (!expression<Target>) {
    if (destination.unshaped) {
      target = eigen::upload_new<dimensions>(host.derived(), destination.row_major);
      return;
    }
  }
  bridge::require_same_shape("copy", eigen::shape_of<dimensions>(host.derived()),
                             destination.view.shape);
  eigen::upload(host.derived(), destination);
}

/// Copies a container, a view or the value of an expression into an Eigen matrix, array, block or
/// map. An empty matrix or array takes the value's shape.
template <expr::array_operand Value, eigen::dense_object Host>
void copy(const Value& value, Host&& host) {
  using plain = std::remove_cvref_t<Host>;
  eigen::require_same_element<plain, Value>();
  const auto tree = lazy(value);
  if constexpr (std::is_base_of_v<Eigen::PlainObjectBase<plain>, plain>) {
    auto rows = static_cast<Eigen::Index>(tree.shape()[codegen::row]);
    auto columns = static_cast<Eigen::Index>(tree.shape()[codegen::column]);
    if (expr::is_vector<Value> && plain::ColsAtCompileTime != 1) std::swap(rows, columns);
    const auto allows = [](Eigen::Index fixed, Eigen::Index wanted) {
      return fixed == Eigen::Dynamic || fixed == wanted;
    };
    if (host.size() == 0 && allows(plain::RowsAtCompileTime, rows) &&
        allows(plain::ColsAtCompileTime, columns)) {
      host.resize(rows, columns);
    }
  }
  bridge::require_same_shape("copy", eigen::shape_of<expr::node_of<Value>::dimensions>(host),
                             tree.shape());
  eigen::with_array(tree, [&](const bridge::array& source) { eigen::download(source, host); });
}

/// A container, a view or the value of an expression, as a number, an Eigen::VectorX or an
/// Eigen::MatrixX.
template <expr::array_operand Value>
auto to_eigen(const Value& value) {
  static_assert(expr::fits_container<Value>,
                "viennacl_ext: to_eigen takes a scalar, a vector or a matrix.");
  if constexpr (expr::own_dimensions<Value> == codegen::scalar_dimensions) {
    return lazy(value).number();
  } else {
    using T = typename std::conditional_t<expr::container<Value>, eigen::element_of<Value>,
                                          expr::node_of<Value>>::value_type;
    std::conditional_t<expr::is_vector<Value>, Eigen::VectorX<T>, Eigen::MatrixX<T>> host;
    ext::copy(value, host);
    return host;
  }
}

}  // namespace viennacl::ext
