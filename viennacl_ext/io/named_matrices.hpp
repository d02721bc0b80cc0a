#pragma once

#include <map>
#include <string>
#include <string_view>

#include "viennacl_ext/bayesopt/table.hpp"

namespace viennacl::ext::io {

/// A file of matrices, each a line `name rows columns` and then its rows. Every failure is a
/// file_error.
class named_matrices {
 public:
  /// `file` is for messages.
  named_matrices(std::string_view text, std::string file);

  bool has(const std::string& name) const { return matrices_.contains(name); }
  const bayesopt::table& operator[](const std::string& name) const;
  /// The entry of a 1 x 1 matrix.
  double number(const std::string& name) const;
  /// A matrix that must have this shape.
  const bayesopt::table& shaped(const std::string& name, std::size_t rows,
                                std::size_t columns) const;

 private:
  std::string file_;
  std::map<std::string, bayesopt::table> matrices_;
};

}  // namespace viennacl::ext::io
