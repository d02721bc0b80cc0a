#pragma once

#include <type_traits>
#include <utility>

#include <Eigen/Core>

#include "viennacl_ext/bridge/transfer.hpp"
#include "viennacl_ext/expr/expressions.hpp"

// Eigen appears in headers only. Its allocator changes with the instruction set, so no Eigen object
// may cross between the compiled library and a program built with other flags.
namespace viennacl::ext {
namespace eigen {

template <class T, int Order>
using dense = Eigen::Matrix<T, Eigen::Dynamic, Eigen::Dynamic, Order>;

template <codegen::dimension_set Dimensions, class Host>
codegen::shape shape_of(const Host& host) {
  const auto size = [](Eigen::Index extent) { return static_cast<std::size_t>(extent); };
  if constexpr (Dimensions == codegen::vector_dimensions) {
    static_assert(Host::IsVectorAtCompileTime,
                  "viennacl_ext: only an Eigen vector can be copied to a vector.");
    return codegen::shape::vector(size(host.size()));
  } else {
    return codegen::shape::matrix(size(host.rows()), size(host.cols()));
  }
}

/// Eigen::Ref evaluates or reorders the host data only if it is not laid out as `Layout` already.
template <class Layout, class Host>
void upload_as(const Host& host, bridge::array& target) {
  const Eigen::Ref<const Layout> lines(host.matrix());
  bridge::upload(target, lines.data(), static_cast<std::size_t>(lines.outerStride()));
}

template <codegen::dimension_set Dimensions, class Host>
void upload(const Host& host, bridge::array& target) {
  using T = typename Host::Scalar;
  if constexpr (Dimensions == codegen::vector_dimensions) {
    upload_as<
        std::conditional_t<Host::ColsAtCompileTime == 1, Eigen::VectorX<T>, Eigen::RowVectorX<T>>>(
        host, target);
  } else if (target.row_major) {
    upload_as<dense<T, Eigen::RowMajor>>(host, target);
  } else {
    upload_as<dense<T, Eigen::ColMajor>>(host, target);
  }
}

template <codegen::dimension_set Dimensions, class Host>
bridge::storage<Dimensions> upload_new(const Host& host, bool row_major) {
  bridge::array fresh =
      bridge::allocate(codegen::element_type_of<typename Host::Scalar>(),
                       {shape_of<Dimensions>(host)}, row_major, bridge::contents::unset);
  upload<Dimensions>(host, fresh);
  return bridge::storage<Dimensions>(std::move(fresh));
}

template <class Host>
Host download(const bridge::array& source) {
  Host host;
  host.resize(static_cast<Eigen::Index>(source.view.shape[codegen::row]),
              static_cast<Eigen::Index>(source.view.shape[codegen::column]));
  bridge::download(source, host.data(), static_cast<std::size_t>(host.outerStride()));
  return host;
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
  using kind = expr::kind_of<Target>;
  static_assert(codegen::element_type_of<typename Derived::Scalar>() ==
                    codegen::element_type_of<typename kind::element>(),
                "viennacl_ext: copy needs equal element types; use Eigen's cast<T>() first.");
  bridge::array destination = bridge::array_of(target);
  if (destination.unshaped) {
    target = eigen::upload_new<kind::dimensions>(host.derived(), destination.row_major);
    return;
  }
  bridge::require_same_shape(eigen::shape_of<kind::dimensions>(host.derived()), destination);
  eigen::upload<kind::dimensions>(host.derived(), destination);
}

/// A container, a view or the value of an expression, as an Eigen::VectorX or Eigen::MatrixX.
template <expr::array_operand Value>
auto to_eigen(const Value& value) {
  using tree = expr::node_of<Value>;
  static_assert(!expr::is_batch<Value> && (expr::is_vector<Value> || expr::is_matrix<Value>),
                "viennacl_ext: to_eigen takes a vector or a matrix.");
  if constexpr (expr::container<Value>) {
    using T = typename expr::kind_of<Value>::element;
    const bridge::array source = bridge::array_of(value);
    if constexpr (expr::is_vector<Value>) {
      return eigen::download<Eigen::VectorX<T>>(source);
    } else {
      if (source.row_major) {
        return Eigen::MatrixX<T>(eigen::download<eigen::dense<T, Eigen::RowMajor>>(source));
      }
      return eigen::download<Eigen::MatrixX<T>>(source);
    }
  } else {
    using T = typename tree::value_type;
    return to_eigen(std::conditional_t<expr::is_vector<Value>, vector<T>, matrix<T>>(lazy(value)));
  }
}

}  // namespace viennacl::ext
