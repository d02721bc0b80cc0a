#pragma once

#include <cstddef>
#include <optional>

#include "viennacl_ext/bayesopt/problem.hpp"
#include "viennacl_ext/primitives/fixed_kernel.hpp"

namespace viennacl::ext::bayesopt {

/// Where the sampling kernel reads a set's gains and factor. The other two limit the sizes and
/// are no faster; they are there for vx-bench to show that on any device.
enum class moment_memory { global, local, constant };

/// On the current device, with a row for each sample, laid out as the sampling pass reads them.
bridge::array drawn_normals(const sampling& wanted, std::size_t points, codegen::element_type type);

/// The sampling pass: from the moments of some sets to `parts()` rows of sums for each.
class sampler {
 public:
  /// Readies the normals. The work on `sets` sets at once takes about `budget` bytes or less.
  /// The normals stay clear of the arrays that are about to be `written`.
  sampler(const problem& posed, std::size_t sets, std::size_t budget,
          std::span<const codegen::array_view> written = {});

  /// Of the sums and the staged samples of one part.
  static std::size_t bytes_per_part(const problem& posed);
  std::size_t parts() const { return parts_; }

  void run(cl_mem moments, std::size_t sets, bool with_slopes, cl_mem sums,
           moment_memory from = moment_memory::global) const;

 private:
  void ready_normals(std::span<const codegen::array_view> written);

  const problem& posed_;
  primitives::launcher launch_;
  std::size_t span_, parts_;
  int mode_ = 0;
  std::optional<runtime::buffer_pool::lease> borrowed_;
  cl_mem source_ = nullptr;
  std::size_t key_ = 0;
};

}  // namespace viennacl::ext::bayesopt
