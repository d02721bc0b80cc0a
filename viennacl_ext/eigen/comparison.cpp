#include "viennacl_ext/eigen/comparison.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <ostream>
#include <utility>

#include "viennacl_ext/host/values.hpp"
#include "viennacl_ext/runtime/error.hpp"
#include "viennacl_ext/runtime/queue.hpp"
#include "viennacl_ext/runtime/text.hpp"

namespace viennacl::ext {
namespace {

using codegen::element_type;
using runtime::concat;

constexpr double infinity = std::numeric_limits<double>::infinity();

template <class T>
long double spacing_at(long double value) {
  using limits = std::numeric_limits<T>;
  const int exponent = std::max(std::ilogb(value), limits::min_exponent - 1);
  return std::ldexp(1.0L, exponent - limits::digits + 1);
}

std::string text_of(long double value, element_type type) {
  if (type == element_type::f32) return concat(static_cast<float>(value));
  if (type == element_type::f64) return concat(static_cast<double>(value));
  return value < 0 ? concat(static_cast<std::int64_t>(value))
                   : concat(static_cast<std::uint64_t>(value));
}

}  // namespace

void comparison::add(std::size_t index, long double actual, long double expected, double allowed) {
  if (allowed == infinity || (type == element_type::mask && allowed >= 1)) ++undecided;
  if (actual == expected || (std::isnan(actual) && std::isnan(expected))) return;

  const bool finite = std::isfinite(actual) && std::isfinite(expected);
  const long double error = finite ? std::abs(actual - expected) : HUGE_VALL;
  const auto note = [&](worst_entry& worst, long double unit) {
    const double measured = finite ? static_cast<double>(error / unit) : infinity;
    const std::size_t columns = shape[codegen::column];
    if (measured > worst.error) {
      worst = {measured, index / columns, index % columns, actual, expected};
    }
  };
  note(absolute, 1);
  note(relative, std::abs(expected));
  note(ulps, !finite || !is_floating(type) ? 1
             : type == element_type::f32   ? spacing_at<float>(expected)
                                           : spacing_at<double>(expected));
  if (allowed != infinity) note(share_of_tolerance, allowed);
  if (error > allowed) ++mismatches;
}

std::ostream& operator<<(std::ostream& out, const comparison& shown) {
  const char* failure = shown.mismatches > 0 ? "MISMATCH" : "UNDECIDED";
  out << "verdict " << (shown.ok() ? "ok" : failure) << "\nentries " << shown.shape.entries()
      << "\nmismatches " << shown.mismatches << "\nundecided " << shown.undecided << '\n';
  const auto line = [&](const char* name, const comparison::worst_entry& worst) {
    out << name << ' ' << worst.error;
    if (worst.error > 0) {
      if (shown.shape.has(codegen::row)) {
        out << " at (" << worst.row
            << (shown.shape.has(codegen::column) ? concat(", ", worst.column) : "") << ')';
      }
      out << ": device " << text_of(worst.actual, shown.type) << ", Eigen "
          << text_of(worst.expected, shown.type);
    }
    out << '\n';
  };
  line("worst_absolute", shown.absolute);
  line("worst_relative", shown.relative);
  line("worst_ulps", shown.ulps);
  line("worst_share_of_tolerance", shown.share_of_tolerance);
  return out;
}

eigen::matching_device::matching_device(bridge::context_pointer context)
    : outer_(std::exchange(
          host::may_flush,
          !bridge::queue_of(bridge::context_or_current(context)).device().has_subnormal_floats)) {}

eigen::matching_device::~matching_device() { host::may_flush = outer_; }

void eigen::require_valid(const tolerance& given) {
  if (given.absolute >= 0 && given.relative >= 0) return;
  throw argument_error(concat("compare: a tolerance must be 0 or more, not ", given.absolute,
                              " and ", given.relative));
}

}  // namespace viennacl::ext
