#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "asset_summary.hpp"
#include "viennacl_ext/io/matrix_output.hpp"
#include "viennacl_ext/io/spike_trains.hpp"
#include "viennacl_ext/runtime/error.hpp"

namespace examples {

namespace vx = viennacl::ext;

enum class matrix_format { none, text, npy };

/// What vx-asset writes in the folder of --out.
class asset_files {
  using result = vx::asset::result;

 public:
  /// Checks that they can be written, and will not stand beside another run's.
  asset_files(vx::io::output_files& output, std::filesystem::path folder, matrix_format format,
              std::size_t entries)
      : output_(output), folder_(std::move(folder)), format_(format) {
    constexpr std::size_t npy_bytes = 4 * sizeof(double) + 2 * sizeof(int) + 1,
                          least_text_bytes = 14;
    output_.expect_folder(folder_, format_ == matrix_format::none  ? 0
                                   : format_ == matrix_format::npy ? entries * npy_bytes
                                                                   : entries * least_text_bytes);
    output_.expect(folder_ / "sse.txt");
    output_.expect(folder_ / "sequences.csv");
    if (format_ != matrix_format::none) output_.expect(folder_ / "summary.png");
    for (const matrix_format each : {matrix_format::text, matrix_format::npy}) {
      for (const char* matrix : {"imat", "ptail", "jtail", "pmat", "jmat", "mask", "cmat"}) {
        if (each == format_) {
          output_.expect(path_of(matrix, each));
        } else if (std::filesystem::exists(path_of(matrix, each))) {
          throw vx::argument_error(folder_.string() +
                                   " holds another run's matrices, which this run would not "
                                   "replace; choose another folder");
        }
      }
    }
  }

  void add(const std::shared_ptr<const asset_outcome>& outcome) {
    const std::shared_ptr<const result> found(outcome, &outcome->found);
    output_.add(folder_ / "sse.txt", [outcome](const vx::io::byte_sink& write) {
      write(vx::io::sequence_lines(outcome->found.sequences, outcome->recorded.ids));
    });
    output_.add(folder_ / "sequences.csv", [outcome](const vx::io::byte_sink& write) {
      write(vx::io::sequence_table(outcome->sequences, outcome->grid_i, outcome->grid_j,
                                   outcome->recorded.ids, outcome->unit));
    });
    if (format_ == matrix_format::none) return;
    output_.add(folder_ / "summary.png", [outcome](const vx::io::byte_sink& write) {
      write(asset_summary(*outcome).png());
    });
    const auto clusters = std::make_shared<const result::dense<int>>(found->cluster_matrix());
    const auto add_matrix = [&](const char* name, auto entry_at) {
      output_.add(path_of(name, format_), [=, format = format_](const vx::io::byte_sink& write) {
        if (format == matrix_format::npy)
          return vx::io::write_npy_matrix(write, found->rows, found->columns, entry_at);
        vx::io::write_text_matrix(write, found->rows, found->columns, entry_at);
      });
    };
    add_matrix("ptail", [found](std::size_t at) { return found->entry_tails.data()[at]; });
    add_matrix("pmat", [found](std::size_t at) { return 1 - found->entry_tails.data()[at]; });
    add_matrix("jtail", [found](std::size_t at) { return found->joint_tails.data()[at]; });
    add_matrix("jmat", [found](std::size_t at) { return 1 - found->joint_tails.data()[at]; });
    add_matrix("imat", [found](std::size_t at) { return found->intersection.data()[at]; });
    add_matrix("cmat", [clusters](std::size_t at) { return clusters->data()[at]; });
    add_matrix("mask", [clusters](std::size_t at) { return clusters->data()[at] != 0; });
  }

 private:
  std::filesystem::path path_of(const std::string& matrix, matrix_format format) const {
    return folder_ / (matrix + (format == matrix_format::npy ? ".npy" : ".txt"));
  }

  vx::io::output_files& output_;
  std::filesystem::path folder_;
  matrix_format format_;
};

}  // namespace examples
