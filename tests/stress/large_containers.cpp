#include "support/lists.hpp"

namespace {

constexpr std::size_t four_giga = std::size_t{1} << 32;

bool has_room_for(std::size_t bytes) {
  const vx::device& device = vx::use_device();
  if (device.buffer_bytes >= bytes) return true;
  WARN("skipped, as " << device.name << " promises no buffer of " << bytes << " bytes");
  return false;
}

}  // namespace

TEST_CASE("a vector may exceed 2^32 entries", "[.huge]") {
  constexpr std::size_t size = four_giga + 1000;
  if (!has_room_for(2 * four_giga)) return;
  viennacl::vector<std::uint8_t> x = vx::indices(size) >> 30;
  REQUIRE(x.size() == size);
  CHECK(std::uint64_t(vx::sum(x)) == (1 + 2 + 3) * (four_giga / 4) + 4 * (size - four_giga));

  vx::copy(Eigen::Vector2<std::uint8_t>(9, 8), vx::project(x, range(size - 2, size)));
  CHECK(std::int64_t(vx::argmax(x)) == size - 2);
  vx::list<std::int64_t> above(10);
  above = vx::nonzero(vx::lazy(x) > 4);
  CHECK(entries_of(above) == std::vector<std::int64_t>{size - 2, size - 1});
  CHECK(entries_of(vx::gather(x, device_vector<std::int64_t>({0, four_giga - 1, size - 1}))) ==
        std::vector<std::uint8_t>{0, 3, 8});
}

TEST_CASE("a matrix may exceed 4 GiB", "[.huge]") {
  constexpr std::int64_t side = 33'000;
  if (!has_room_for(2 * four_giga)) return;
  const viennacl::matrix<int> A = vx::row_indices(side, side) - 2 * vx::column_indices(side, side);
  const Eigen::ArrayX<std::int64_t> line =
      Eigen::ArrayX<std::int64_t>::LinSpaced(side, 0, side - 1);
  CHECK(identical(vx::to_eigen(vx::row_sum(A)), line * side - 2 * line.sum()));
  CHECK(identical(vx::to_eigen(vx::column_sum(A)), line.sum() - 2 * line * side));
  CHECK(identical(vx::to_eigen(vx::row(A, side - 1)), (side - 1 - 2 * line).cast<int>()));
  const range last(side - 2, side);
  CHECK(identical(vx::to_eigen(vx::project(A, last, last)),
                  Eigen::Matrix2i{{2 - side, -side}, {3 - side, 1 - side}}));
}

TEST_CASE("a mask may exceed 2^32 entries", "[.huge]") {
  constexpr std::size_t side = 66'000;
  if (!has_room_for(four_giga / 4)) return;
  const auto generated = vx::bernoulli(side, side, 0.5, {.seed = 5});
  viennacl::matrix<bool> R = generated;
  CHECK(std::int64_t(vx::count(R != generated)) == 0);
  R = R || !generated;
  R(side - 1, side - 1) = false;
  CHECK(std::int64_t(vx::count(R)) == side * side - 1);
  const viennacl::vector<float> ones = vx::broadcast(1.F, side);
  Eigen::VectorXf counts = Eigen::VectorXf::Constant(side, side);
  counts[side - 1] -= 1;
  CHECK(identical(vx::to_eigen(prod(R, ones)), counts));

  viennacl::vector<bool> r(four_giga + 100);
  r[four_giga + 7] = true;
  vx::list<std::int64_t> found(10);
  found = vx::nonzero(r);
  CHECK(entries_of(found) == std::vector<std::int64_t>{four_giga + 7});
}

TEST_CASE("a container that ViennaCL has cut short is refused", "[stress]") {
  // This is what its constructors call, before they run a kernel over the size that they asked for.
  viennacl::backend::mem_handle memory;
  viennacl::backend::memory_create(memory, four_giga + 4096, viennacl::context());
  const viennacl::vector_base<float> whole(memory, four_giga / 4 + 1024, 0, 1);
  const viennacl::vector_base<float> start(memory, 8, 0, 1);
  CHECK_THROWS_WITH(vx::sum(whole), mentions("4294971392 bytes") && mentions("cut short to 4096"));
  CHECK_THROWS_AS(vx::to_eigen(start), vx::shape_error);
}

TEST_CASE("a plain copy is whole above 4 GiB", "[.huge]") {
  if (!has_room_for(2 * four_giga)) return;
  SECTION("of a matrix that is mostly padding") {
    const viennacl::matrix<float> X = vx::uniform(8'500'000, 3, {.seed = 1});
    const viennacl::matrix<float> Y = X;  // NOLINT(performance-unnecessary-copy-initialization)
    CHECK(bool(vx::all(vx::lazy(X) == Y)));
  }
  SECTION("of exactly 2^32 bytes, into an empty vector") {
    const viennacl::vector<std::uint8_t> x = vx::indices(four_giga) >> 29;
    viennacl::vector<std::uint8_t> y;
    y = x;
    CHECK(bool(vx::all(vx::lazy(x) == y)));
  }
}
