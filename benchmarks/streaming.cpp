// Element-wise statements and reductions, which memory bandwidth limits, beside ViennaCL's.

#include "harness.hpp"

// After ours, which chooses the OpenCL version.
#include <viennacl/linalg/inner_prod.hpp>
#include <viennacl/linalg/maxmin.hpp>
#include <viennacl/linalg/norm_2.hpp>
#include <viennacl/linalg/norm_frobenius.hpp>
#include <viennacl/linalg/sum.hpp>

namespace bench {
namespace {

using namespace viennacl::linalg;
using vx::lazy;

struct large_arrays {
  explicit large_arrays(std::size_t size)
      : A(vx::uniform(size, size, {.draw = 0}) - 0.5),
        B(vx::uniform(size, size, {.draw = 1})),
        C(lazy(A)),
        x(vx::uniform(size * size, {.draw = 2}) - 0.5),
        y(vx::uniform(size * size, {.draw = 3})),
        z(lazy(x)),
        line(vx::row(A, 0)),
        places(vx::indices(size)),
        R(lazy(B) < 0.5),
        bytes(size * size * sizeof(float)) {}

  viennacl::matrix<float> A, B, C;
  viennacl::vector<float> x, y, z, line;
  viennacl::vector<long> places;
  viennacl::matrix<bool> R;
  viennacl::scalar<float> s = 0;
  viennacl::scalar<long> n = 0;
  std::size_t bytes;
};

using statement = void (*)(large_arrays&);

/// `arrays` is how many of the large arrays' worth of bytes must move.
void add_pair(const std::string& name, std::size_t size, double arrays, statement ours,
              statement stock = nullptr) {
  const auto add_way = [&](const char* way, statement run) {
    add(name + "/float/" + std::to_string(size), way, [=] {
      auto& data = data_for<large_arrays>(size);
      return trial{[&data, run] { run(data); },
                   static_cast<std::size_t>(arrays * static_cast<double>(data.bytes))};
    });
  };
  add_way("ours", ours);
  if (stock) add_way("viennacl", stock);
}

#define DO(...) [](large_arrays& d) { __VA_ARGS__; }

void add_elementwise(std::size_t size) {
  add_pair("map/a*x+y", size, 3, DO(d.z = 2.F * lazy(d.x) + d.y), DO(d.z = 2.F * d.x + d.y));
  add_pair("map/x+=y", size, 3, DO(d.z += lazy(d.y)), DO(d.z += d.y));
  add_pair("map/exp", size, 2, DO(d.z = element_exp(lazy(d.x))), DO(d.z = element_exp(d.x)));
  add_pair("map/sin", size, 2, DO(d.z = element_sin(lazy(d.x))), DO(d.z = element_sin(d.x)));
  add_pair("map/A+B", size, 3, DO(d.C = lazy(d.A) + d.B), DO(d.C = d.A + d.B));
  add_pair("map/trans", size, 2, DO(d.C = vx::trans(d.A)), DO(d.C = trans(d.A)));
  add_pair("map/A+trans", size, 3, DO(d.C = lazy(d.A) + trans(d.B)), DO(d.C = d.A + trans(d.B)));
  add_pair("map/A-row", size, 2, DO(d.C = d.A - vx::as_row(d.line)));
  add_pair("map/A>B", size, 2 + 1.0 / 32, DO(d.R = lazy(d.A) > d.B));
  add_pair("map/fill", size, 1, DO(d.z = vx::broadcast(1.F, d.z.size())));
}

template <class T>
void add_generators(const std::string& type, std::size_t size) {
  const auto add_kind = [&](const std::string& kind, const auto& values) {
    add("random/" + kind + "/" + type + "/" + std::to_string(size), "ours", [=] {
      auto& z = data_for<viennacl::vector<T>>(size * size);
      return trial{[&z, values] { z = values; }, z.size() * sizeof(T)};
    });
  };
  add_kind("uniform", vx::uniform<T>(size * size, {}));
  add_kind("normal", vx::normal<T>(size * size, {}));
}

void add_reductions(std::size_t size) {
  add_pair("reduce/sum", size, 1, DO(d.s = vx::sum(d.x)), DO(d.s = sum(d.x)));
  add_pair("reduce/sum_of_256th", size, 1.0 / 256,
           DO(d.s = vx::sum(vx::project(d.x, viennacl::range(0, d.x.size() / 256)))));
  add_pair("reduce/max", size, 1, DO(d.s = vx::max(d.x)), DO(d.s = max(d.x)));
  add_pair("reduce/argmax_abs", size, 1, DO(d.n = vx::argmax(element_abs(lazy(d.x)))),
           DO(benchmark::DoNotOptimize(index_norm_inf(d.x))));
  add_pair("reduce/inner_prod", size, 2, DO(d.s = vx::inner_prod(d.x, d.y)),
           DO(d.s = inner_prod(d.x, d.y)));
  add_pair("reduce/norm_2", size, 1, DO(d.s = vx::norm_2(d.x)), DO(d.s = norm_2(d.x)));
  add_pair("reduce/frobenius", size, 1, DO(d.s = vx::norm_frobenius(d.A)),
           DO(d.s = norm_frobenius(d.A)));
  add_pair("reduce/row_sum", size, 1, DO(d.line = vx::row_sum(d.A)), DO(d.line = row_sum(d.A)));
  add_pair("reduce/column_sum", size, 1, DO(d.line = vx::column_sum(d.A)),
           DO(d.line = column_sum(d.A)));
  add_pair("reduce/row_argmax", size, 1, DO(d.places = vx::row_argmax(d.A)));
  add_pair("reduce/count(x>0)", size, 1, DO(d.n = vx::count(lazy(d.x) > 0)));
}

const section streaming_section(20, [](const machine& target) {
  add_elementwise(target.side);
  add_reductions(target.side);
  add_generators<float>("float", target.side);
  add_generators<double>("double", target.side);
});

}  // namespace
}  // namespace bench
