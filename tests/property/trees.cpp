#include <cstdlib>
#include <functional>
#include <set>

#include "grammar.hpp"

namespace property {
namespace {

/// Sets an environment variable's number apart from its default, for longer or narrower runs.
std::uint64_t setting(const char* name, std::uint64_t otherwise) {
  const char* text = std::getenv(name);
  return text != nullptr ? std::stoull(text) : otherwise;
}

/// Where a part's entries lie among the whole matrix's, counted row by row.
std::vector<std::ptrdiff_t> places_in(const vx::bridge::array& whole,
                                      const vx::bridge::array& part) {
  const auto pitch =
      whole.view.signed_stride(whole.row_major ? vx::codegen::row : vx::codegen::column);
  const auto columns = static_cast<std::ptrdiff_t>(whole.view.shape[vx::codegen::column]);
  std::vector<std::ptrdiff_t> places = vx::host::walk(part.view.shape, part.view.strides);
  for (std::ptrdiff_t& place : places) {
    const auto [line, along] =
        std::div(place + static_cast<std::ptrdiff_t>(part.view.offset), pitch);
    place = whole.row_major ? line * columns + along : along * columns + line;
  }
  return places;
}

/// Assigns a tree with `root` on top to a new container or to a part of a larger one, which the
/// operands may overlap. All else in that one must stay as it was.
template <class T, dimension_set Dimensions>
vx::comparison check_tree(grower& g, const rule<T, Dimensions>& root) {
  constexpr auto type = vx::codegen::element_type_of<T>();
  using leaf = vx::expr::array_leaf<type, Dimensions>;
  const shape wanted = {
      Dimensions, {1, g.awkward_size(), Dimensions == vector_dimensions ? 1 : g.awkward_size()}};
  const std::size_t side = std::max(wanted[vx::codegen::row], wanted[vx::codegen::column]);
  if (g.below(2) == 0) {
    g.arena = g.container(type, shape::matrix(2 * side + 3, 2 * side + 35));
  }
  vx::bridge::array target = g.arena ? g.part_of(*g.arena, wanted) : g.container(type, wanted);
  g.target = target;
  const tree<T, Dimensions> value = g.by_rule(root, wanted);
  g.text += "-> " + describe(wanted) + (g.arena ? ", a view" : "") +
            (target.row_major ? "" : ", column_major");

  using whole = vx::expr::array_leaf<type, matrix_dimensions>;
  const auto expected = value.on_host();
  auto old_arena = g.arena ? whole(*g.arena).on_host() : expected;
  value.assign_to(target);
  const vx::comparison report = vx::eigen::tally(leaf(target).on_host(), expected, {});
  if (g.arena) {
    for (const std::ptrdiff_t place : places_in(*g.arena, target)) {
      old_arena.set_slack(place, vx::host::unbounded);
    }
    CHECK(vx::eigen::tally(whole(*g.arena).on_host(), old_arena, {}).mismatches == 0);
  }
  return report;
}

template <class T>
vx::comparison check_tree(grower& g, const rule<T, scalar_dimensions>& root) {
  return vx::compare(g.by_rule(root, {}));
}

using tree_check = std::function<vx::comparison(grower&)>;

std::vector<tree_check> one_check_per_rule() {
  add_elementwise_rules();
  add_structural_rules();
  add_reduction_rules();
  std::vector<tree_check> checks;
  const auto add = [&checks](const auto& rules) {
    for (const auto& root : rules) {
      checks.emplace_back([&root](grower& g) { return check_tree(g, root); });
    }
  };
  for_every_type([&]<class T>(T) {
    add(rule<T, scalar_dimensions>::all);
    add(rule<T, vector_dimensions>::all);
    add(rule<T, matrix_dimensions>::all);
  });
  return checks;
}

}  // namespace

TEST_CASE("random trees agree with Eigen", "[property]") {
  const std::vector<tree_check> checks = one_check_per_rule();
  const std::uint64_t first = setting("VX_TEST_FIRST_TREE", 0);
  const std::uint64_t count = setting("VX_TEST_TREES", std::max<std::size_t>(checks.size(), 200));
  const std::uint64_t step = setting("VX_TEST_TREE_STEP", 1);
  std::set<std::string> distinct;
  double undecided = 0;
  for (std::uint64_t number = first; number < first + count * step; number += step) {
    CAPTURE(number);
    grower g(number);
    vx::comparison report;
    CHECK_NOTHROW(report = checks[number % checks.size()](g));
    CAPTURE(g.text, report);
    CHECK(report.mismatches == 0);
    distinct.insert(g.text);
    undecided +=
        static_cast<double>(report.undecided) / static_cast<double>(report.shape.entries());
  }
  CHECK(distinct.size() == count);
  // Tolerances must not be so wide that they check nothing.
  CHECK(undecided <= 0.05 * static_cast<double>(count));
}

}  // namespace property
