// Masks as data: comparing, editing parts, counting and multiplying. A mask takes a bit per entry.

#include <iostream>

#include <viennacl_ext/viennacl_ext.hpp>

namespace vx = viennacl::ext;
using namespace viennacl::linalg;
using viennacl::range;

int main() try {
  vx::use_device();
  constexpr std::size_t people = 300;

  // A random network without loops, in which the first ten all know each other.
  const auto once = vx::bernoulli(people, people, 0.05, {.seed = 3}) &&
                    vx::row_indices(people, people) < vx::column_indices(people, people);
  viennacl::matrix<bool> knows = once || trans(once);
  project(knows, range(0, 10), range(0, 10)) = true;
  diag(knows) = false;

  const auto in_common = prod(knows, trans(knows));  // Counts 32 people at a time.
  const std::int64_t triangles = sum(element_prod(in_common, knows)) / 6;
  std::cout << "bytes " << knows.bytes() << "\ntriangles " << triangles << "\nbest_connected "
            << argmax(row_count(knows)) << '\n';
  return triangles >= 120 && !any(knows != trans(knows)) ? 0 : 1;
} catch (const std::exception& failure) {
  std::cerr << failure.what() << '\n';
  return 1;
}
