#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <typeinfo>

#include <benchmark/benchmark.h>

#include "viennacl_ext/viennacl_ext.hpp"

namespace bench {

namespace vx = viennacl::ext;

/// One way of doing a piece of work, ready to be timed.
struct trial {
  std::function<void()> call;
  std::size_t traffic_bytes =
      0;                        ///< the least that this way must read and write; 0 if not the limit
  std::size_t extra_bytes = 0;  ///< masks and temporaries
  std::function<bool()> is_right = nullptr;
};

/// Registers `work/way`. The first way of each work is the one that the summary compares with.
void add(const std::string& work, const std::string& way, std::function<trial()> prepare);

/// What the benchmarks size their work by.
struct machine {
  bool is_cpu;
  std::size_t side;  ///< of the large matrices
};

/// A file's benchmarks, declared at namespace scope. Sections run in the order of their ranks.
struct section {
  section(int rank, void (*add_all)(const machine&)) noexcept;
};
void add_sections(const machine& target);

/// Data that consecutive benchmarks share. Only the latest is kept, since it may take gigabytes.
std::shared_ptr<void>& shared_data(const std::string& name);

template <class Data>
Data& data_for(std::size_t size) {
  std::shared_ptr<void>& data = shared_data(typeid(Data).name() + std::to_string(size));
  if (!data) data = std::make_shared<Data>(size);
  return *static_cast<Data*>(data.get());
}

template <class T>
using row_major_matrix = Eigen::Matrix<T, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

/// Values in (-scale, scale). Eigen's Random() would take longer than the benchmarks.
template <class T>
row_major_matrix<T> noise(std::size_t rows, std::size_t columns, double scale) {
  row_major_matrix<T> values(rows, columns);
  std::uint64_t state = rows + columns;
  for (T& value : std::span(values.data(), rows * columns)) {
    state = state * 6364136223846793005U + 1442695040888963407U;
    value = static_cast<T>(static_cast<double>(static_cast<std::int64_t>(state)) * 0x1p-63 * scale);
  }
  return values;
}

}  // namespace bench
