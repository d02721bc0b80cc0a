#pragma once

#include "viennacl_ext/expr/expressions.hpp"

namespace viennacl::ext::nn {

/// A unit's function, written with expressions: `value(u)`, and its derivative `slope(u, h)`,
/// which is also given h = value(u).
template <class Value, class Slope>
struct activation {
  Value value;
  Slope slope;
};

template <class Value, class Slope>
activation(Value, Slope) -> activation<Value, Slope>;

struct tanh {
  static auto value(const auto& u) { return element_tanh(u); }
  static auto slope(const auto& /*u*/, const auto& h) { return 1 - h * h; }
};

struct sigmoid {
  static auto value(const auto& u) { return 1 / (1 + element_exp(-expr::floating(lazy(u)))); }
  static auto slope(const auto& /*u*/, const auto& h) { return h * (1 - h); }
};

struct relu {
  static auto value(const auto& u) { return where(u < 0, 0, u); }  // Lets a NaN through.
  static auto slope(const auto& u, const auto& /*h*/) { return u > 0; }
};

struct identity {
  static auto value(const auto& u) { return u; }
  static int slope(const auto& /*u*/, const auto& /*h*/) { return 1; }
};

}  // namespace viennacl::ext::nn
