#include "support/lists.hpp"

namespace {

std::vector<int> positions_in(const host_mask& mask) {
  std::vector<int> positions;
  for (int position = 0; position < mask.size(); ++position) {
    if (mask(position / mask.cols(), position % mask.cols())) positions.push_back(position);
  }
  return positions;
}

std::vector<int> listed(const vx::list<int>& found, vx::compaction strategy) {
  std::vector<int> entries = entries_of(found);
  if (strategy != vx::compaction::ordered) std::ranges::sort(entries);
  return entries;
}

void check_shares(std::initializer_list<std::size_t> sizes) {
  using vx::compaction;
  for (const std::size_t size : sizes) {
    const Eigen::VectorXf v = random_vector<float>(size, size);
    const auto V = vx::to_device(v);
    vx::list<int> found;
    for (const auto strategy :
         {compaction::ordered, compaction::local_atomics, compaction::global_atomics}) {
      for (const float threshold : {2.F, 0.97F, 0.F, -2.F}) {
        CAPTURE(size, strategy, threshold);
        found = vx::nonzero(vx::lazy(V) > threshold, strategy);
        CHECK(listed(found, strategy) == positions_in(v.array() > threshold));
      }
    }
  }
}

}  // namespace

TEST_CASE("every strategy lists nobody, a few, half and everybody", "[primitives][forms][limits]") {
  check_shares({0, 1, 33, 4200});
}

TEST_CASE("long vectors are listed by many groups", "[primitives][forms][large][limits]") {
  check_shares({32768, 32769, 300'007});
}

TEST_CASE("a matrix is listed row by row, whatever its order", "[primitives][forms]") {
  const Eigen::MatrixXf a = random_matrix<float>(150, 141, 1);
  const auto A = vx::lazy(vx::to_device<column_major>(a));
  for (const auto strategy : {vx::compaction::ordered, vx::compaction::fastest}) {
    CHECK(listed(vx::nonzero(A > 0.5, strategy), strategy) == positions_in(a.array() > 0.5F));
  }
  CHECK_AGREES(vx::compress(A * 2, A > 0.5));
  constexpr auto wrong =
      vx::element_function<"$0 > 0.5f", vx::type_rule::predicate>([](auto x) { return x > 0.6; });
  CHECK_FALSE(vx::compare(vx::nonzero(wrong(A))).ok());
}

TEST_CASE("compress keeps values, and counts stay on the device", "[primitives][forms]") {
  const auto x = device_vector<std::int8_t>({5, -1, 7, 0, -3});
  vx::list<std::int8_t> kept;
  viennacl::scalar<int> doubled;
  CHECK(cost_of([&] {
          kept = vx::compress(x, vx::lazy(x) > 0);
          doubled = 2 * kept.count();
        }).waits == 0);
  CHECK(entries_of(kept) == std::vector<std::int8_t>{5, 7});
  CHECK(static_cast<int>(doubled) == 4);
  kept = vx::compress(kept.entries(), kept.entries() == 7,
                      vx::compaction::fastest);  // Its own source.
  CHECK(entries_of(kept) == std::vector<std::int8_t>{7});
  CHECK_THROWS_AS(kept = vx::compress(x, vx::indices(4) > 0), vx::shape_error);
}

TEST_CASE("a list that is too small, or cannot number the entries, is an error",
          "[primitives][forms]") {
  vx::list<int> few(40);
  for (const auto strategy :
       {vx::compaction::ordered, vx::compaction::local_atomics, vx::compaction::global_atomics}) {
    few = vx::nonzero(vx::indices(1000) >= 100, strategy);
    CHECK_THROWS_WITH(few.size(), mentions("found 900 entries for a list that holds 40"));
    CHECK(few.size() == 40);
    few = vx::nonzero(vx::indices(1000) >= 960, strategy);
    CHECK(few.size() == 40);
  }
  CHECK_THROWS_WITH(few = vx::nonzero(vx::indices((std::size_t{1} << 31) + 1)),
                    mentions("more entries than a list of int can number"));
  CHECK_THROWS_AS(vx::list<std::uint8_t>(vx::nonzero(vx::indices(257))), vx::shape_error);
  CHECK_THROWS_AS(vx::list<float>(vx::nonzero(vx::indices(3))), vx::argument_error);
}

TEST_CASE("updates reach the listed entries alone", "[primitives][forms]") {
  auto v = device_vector({1.F, 2.F, 3.F, 4.F});
  auto marked = device_vector({false, false, true, false});
  const vx::list<int> odd = vx::nonzero(vx::indices(4) % 2);
  CHECK(cost_of([&] {
          vx::at(odd, v, marked) = std::tuple(vx::lazy(v) * 10 + vx::indices(4), true);
        }).launches == 1);
  CHECK(entries_of(v) == std::vector{1.F, 21.F, 3.F, 43.F});
  CHECK(entries_of(marked) == std::vector{false, true, true, true});
  vx::at(odd, v) =
      vx::project(v, slice(3, -std::size_t{1}, 4)) + vx::bernoulli(4, 1, {}) + vx::min(v);
  CHECK(entries_of(v) == std::vector{1.F, 5.F, 3.F, 3.F});

  vx::at(odd, vx::project(v, range(0, 2))) = 0;
  CHECK_THROWS_WITH(vx::finish(), mentions("index 3, but there are 2 entries"));
  CHECK(entries_of(v) == std::vector{1.F, 0.F, 3.F, 3.F});
}

TEST_CASE("explain shows the condition of a list, and runs nothing", "[primitives]") {
  const auto v = device_vector<float>({1, -2, 3});
  vx::explanation plan;
  CHECK(cost_of([&] { plan = vx::explain(vx::compress(v, vx::lazy(v) > 0)); }).launches == 0);
  CHECK(plan.routines == std::vector<std::string>{"nonzero", "compress"});
  CHECK(plan.bytes_read == 3 * sizeof(float));
}

TEST_CASE("assigning through a list that has a position twice is an error", "[primitives]") {
  auto x = device_vector({0.F, 0.F, 0.F});
  const auto all = vx::broadcast(true, 2);
  vx::list<int> positions = vx::compress(device_vector({2, 0}), all);
  vx::at(positions, x) = vx::lazy(x) + 1;
  CHECK(entries_of(x) == std::vector{1.F, 0.F, 1.F});
  positions = vx::compress(device_vector({2, 2}), all);
  vx::at(positions, x) = vx::lazy(x) + 1;
  CHECK_THROWS_WITH(vx::finish(), mentions("position 2 twice"));
}
