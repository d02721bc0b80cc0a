#pragma once

#include <cstdint>
#include <limits>
#include <random>
#include <vector>

#include "support/catch.hpp"
#include "viennacl_ext/viennacl_ext.hpp"

namespace vx = viennacl::ext;
using namespace viennacl::linalg;
using viennacl::column_major;
using viennacl::range;
using viennacl::row_major;
using viennacl::slice;

using host_mask = Eigen::MatrixX<bool>;

inline constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();
inline constexpr float infinity = std::numeric_limits<float>::infinity();

/// Seeded values: in [-1, 1] if floating, else over the type's whole range.
template <class T>
Eigen::MatrixX<T> random_matrix(std::size_t rows, std::size_t columns, std::uint64_t seed) {
  std::mt19937_64 random(seed);
  Eigen::MatrixX<T> values(rows, columns);
  for (T& value : values.reshaped()) {
    if constexpr (std::is_floating_point_v<T>) {
      value = std::uniform_real_distribution<T>(-1, 1)(random);
    } else {
      value = static_cast<T>(std::is_same_v<T, bool> ? random() % 2 : random());
    }
  }
  return values;
}

template <class T>
Eigen::VectorX<T> random_vector(std::size_t size, std::uint64_t seed) {
  return random_matrix<T>(size, 1, seed);
}

template <class T>
viennacl::vector<T> device_vector(std::initializer_list<T> entries) {
  return vx::to_device(Eigen::Map<const Eigen::VectorX<T>>(entries.begin(), std::ssize(entries)));
}

template <class Value>
auto entries_of(const Value& value) {
  const auto host = vx::to_eigen(value);
  return std::vector(host.begin(), host.end());
}

/// Equal shapes and equal entries.
template <class A, class B>
bool identical(const A& a, const B& b) {
  return a.rows() == b.rows() && a.cols() == b.cols() && (a.array() == b.array()).all();
}

/// The largest absolute difference; NaN if there is one, and infinite if the shapes differ.
template <class A, class B>
double distance(const A& a, const B& b) {
  if (a.rows() != b.rows() || a.cols() != b.cols()) return std::numeric_limits<double>::infinity();
  if (a.size() == 0) return 0;
  const Eigen::MatrixXd difference =
      a.matrix().template cast<double>() - b.matrix().template cast<double>();
  return difference.cwiseAbs().maxCoeff<Eigen::PropagateNaN>();
}

/// Kernels that were new to the process, whether or not they came from disk.
inline std::uint64_t new_kernels(const vx::counters& cost) {
  return cost.builds + cost.cache_loads;
}

/// Shows the report if the device and Eigen disagree.
#define CHECK_AGREES(...)                                   \
  do {                                                      \
    const vx::comparison report = vx::compare(__VA_ARGS__); \
    INFO(#__VA_ARGS__ << '\n' << report);                   \
    CHECK(report.ok());                                     \
  } while (false)

/// What `action` asks of the device.
template <class Action>
vx::counters cost_of(Action action) {
  const vx::counters before = vx::statistics();
  action();
  return vx::statistics() - before;
}
