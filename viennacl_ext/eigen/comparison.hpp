#pragma once

#include <cstddef>
#include <iosfwd>

#include "viennacl_ext/bridge/context.hpp"
#include "viennacl_ext/codegen/element_type.hpp"
#include "viennacl_ext/codegen/shape.hpp"

namespace viennacl::ext {

/// An entry passes if it is within `absolute + relative * |expected|` of the expected one.
struct tolerance {
  double absolute = 0;
  double relative = 0;
};

/// How a device's result differs from Eigen's. Streams as a report.
struct comparison {
  /// The entry with the largest error of one kind. A NaN beside a number is infinitely wrong.
  struct worst_entry {
    double error = 0;
    std::size_t row = 0, column = 0;
    long double actual = 0, expected = 0;
  };

  codegen::shape shape;
  codegen::element_type type = codegen::element_type::f32;
  std::size_t mismatches = 0;
  /// Entries that rounding could turn into anything, such as a quotient by a sum near 0.
  std::size_t undecided = 0;
  worst_entry absolute{}, relative{};
  worst_entry ulps{};  ///< in units in the last place of the expected entry; in 1s for integers
  worst_entry share_of_tolerance{};  ///< above 1 if there is a mismatch

  /// Whether every entry is known to be right.
  bool ok() const { return mismatches == 0 && undecided == 0; }

  /// Takes the next entry, counting row by row.
  void add(std::size_t index, long double actual, long double expected, double allowed);
};

std::ostream& operator<<(std::ostream& out, const comparison& shown);

namespace eigen {

/// While it lives, this thread's host forms allow for what the context's device may do.
class matching_device {
 public:
  explicit matching_device(bridge::context_pointer context);
  matching_device(const matching_device&) = delete;
  matching_device& operator=(const matching_device&) = delete;
  ~matching_device();

 private:
  bool outer_;
};

/// Throws an argument_error unless both parts are 0 or more.
void require_valid(const tolerance& given);

}  // namespace eigen

}  // namespace viennacl::ext
