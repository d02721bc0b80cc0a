// From points to a neighbour graph, its components and spanning forest, and two clusterings.

#include <iostream>

#include <viennacl_ext/graph.hpp>

namespace vx = viennacl::ext;

int main() try {
  vx::use_device();
  // Three groups of 100 points on a line, each of width 1 and 3 from the next.
  const viennacl::vector<float> x = vx::uniform(300, {.seed = 1}) + vx::indices(300) % 3 * 4;
  const auto distance = element_abs(vx::as_column(x) - vx::as_row(x));
  const auto near = vx::graphs::graph<float>::from_dense(distance, distance < 3.5);

  // A filter is an expression, and builds no second graph.
  const vx::graphs::clustering groups = components(near.where(near.weights() < 1));
  const vx::graphs::forest<float> forest = minimum_spanning_forest(near);
  const vx::graphs::clustering linked = single_linkage(near);

  // 20 poor labellings, each a ruler with marks 1.5 apart at a random offset, agree on the groups.
  const viennacl::matrix<int> labellings =
      vx::as_row(x) / 1.5 + vx::as_column(vx::uniform(20, {.seed = 2}));
  const vx::graphs::clustering agreed = vx::graphs::consensus(labellings);

  std::cout << "components " << groups.size() << "\nforest_weight " << forest.total_weight()
            << "\nsingle_linkage " << linked.size() << "\nconsensus " << agreed.size() << '\n';
  return groups.size() == 3 && linked.size() == 3 && agreed.size() == 3 ? 0 : 1;
} catch (const std::exception& failure) {
  std::cerr << failure.what() << '\n';
  return 1;
}
