#include <future>
#include <latch>
#include <thread>

#include "support/lists.hpp"

namespace {

using whole_matrix = Eigen::MatrixX<std::int64_t>;
using whole_vector = Eigen::VectorX<std::int64_t>;

/// Whether a thread's own iteration, over a shared matrix, is exact. It uses temporaries,
/// transfers, fixed kernels, the fault record and new containers, and its size makes it refit
/// shared plans.
bool iterates_exactly(const viennacl::matrix<std::int64_t>& A, const whole_matrix& a, int thread) {
  const int size = 20 + 9 * thread;
  const auto block = vx::project(A, range(0, size), range(0, size));
  whole_vector expected = whole_vector::LinSpaced(size, thread, thread + size - 1);
  auto x = vx::to_device(expected);
  for (int step = 0; step < 40; ++step) {
    x = (prod(block, x) + vx::sum(x) + thread) % 1009;
    const viennacl::vector<std::int64_t> sorted = vx::gather(x, vx::argsort(x));
    const vx::list<int> odd = vx::nonzero(vx::lazy(sorted) & 1);

    expected = ((a.topLeftCorner(size, size) * expected).array() + expected.sum() + thread)
                   .unaryExpr([](std::int64_t entry) { return entry % 1009; })
                   .eval();
    whole_vector ascending = expected;
    std::ranges::sort(ascending);
    std::vector<int> odd_places;
    for (int place = 0; place < size; ++place) {
      if (ascending[place] % 2 != 0) odd_places.push_back(place);
    }
    if (vx::to_eigen(sorted) != ascending || entries_of(odd) != odd_places) return false;
  }
  return true;
}

}  // namespace

TEST_CASE("eight threads get exact results at once", "[stress][forms][large]") {
  constexpr int threads = 8;
  const whole_matrix a = random_matrix<std::uint8_t>(100, 100, 1).cast<std::int64_t>();
  const auto A = vx::to_device(a);
  std::latch all_started(threads);
  std::array<std::future<bool>, threads> results;
  for (int thread = 0; thread < threads; ++thread) {
    results[thread] = std::async(std::launch::async, [&, thread] {
      all_started.arrive_and_wait();
      return iterates_exactly(A, a, thread);
    });
  }
  for (std::future<bool>& result : results) CHECK(result.get());
}

TEST_CASE("a bad index reaches its own thread, even if another waits first", "[stress]") {
  const auto x = device_vector<std::int64_t>({1, 2, 3});
  const viennacl::vector<std::int64_t> gathered = vx::gather(x, device_vector({0, 7}));
  CHECK_THROWS_WITH(std::async(std::launch::async, vx::finish).get(), mentions("index 7"));
  CHECK_NOTHROW(std::async(std::launch::async, vx::finish).get());
  CHECK_THROWS_WITH(vx::to_eigen(gathered), mentions("index 7"));
  CHECK_NOTHROW(vx::finish());
}
