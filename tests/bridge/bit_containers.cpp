#include <sstream>

#include "support/testing.hpp"

TEST_CASE("a bit vector is copied, indexed and resized", "[bridge]") {
  const std::size_t size = GENERATE(1U, 31U, 32U, 33U, 129U, 1000U);
  const Eigen::VectorX<bool> bits = random_vector<bool>(size, size);
  std::vector<bool> expected(bits.begin(), bits.end());
  viennacl::vector<bool> mask;
  viennacl::copy(expected, mask);
  CHECK(mask.size() == size);
  CHECK(mask.bytes() == (size + 127) / 128 * 16);
  CHECK(std::as_const(mask)[size / 2] == expected[size / 2]);

  mask[size - 1] = !mask(size - 1);
  expected.back().flip();
  const viennacl::vector<bool> snapshot = mask;
  std::vector<bool> read;
  viennacl::copy(mask, read);
  CHECK(read == expected);

  // Shrinking must forget the tail, even within a word.
  for (const std::size_t resized : {size / 2, size + 200}) {
    mask.resize(resized);
    expected.resize(resized);
    CHECK(entries_of(mask) == expected);
  }
  CHECK(entries_of(snapshot) == read);
  mask = !mask;
  mask.resize(7, false);
  CHECK(entries_of(mask) == std::vector<bool>(7));
}

TEMPLATE_TEST_CASE("a bit matrix is copied, indexed and resized", "[bridge][forms]", row_major,
                   column_major) {
  host_mask expected = random_matrix<bool>(45, 150, 1);
  std::vector<std::vector<bool>> rows;
  for (const auto& row : expected.rowwise()) rows.emplace_back(row.begin(), row.end());
  viennacl::matrix<bool, TestType> mask(45, 150);
  CHECK(!vx::to_eigen(mask).any());
  viennacl::copy(rows, mask);
  CHECK(identical(vx::to_eigen(mask), expected));
  std::vector<std::vector<bool>> read;
  viennacl::copy(mask, read);
  CHECK(read == rows);

  mask(44, 149) = true;
  mask(3, 64) = false;
  mask(0, 1) = mask(44, 149);
  expected(44, 149) = expected(0, 1) = true;
  expected(3, 64) = false;
  CHECK(identical(vx::to_eigen(viennacl::matrix<bool, row_major>(mask)), expected));
  CHECK(identical(vx::to_eigen(viennacl::matrix<bool, column_major>(mask)), expected));
  CHECK(identical(vx::to_eigen(viennacl::matrix<float>(mask)), expected.cast<float>()));

  mask.resize(140, 33);
  expected.conservativeResizeLike(host_mask::Zero(140, 33));
  CHECK(identical(vx::to_eigen(mask), expected));
  mask.clear();
  CHECK(!vx::to_eigen(mask).any());
}

TEST_CASE("masks move, swap and print", "[bridge]") {
  auto first = device_vector({true, false, true});
  viennacl::vector<bool> second;
  swap(first, second);
  CHECK(first.empty());
  CHECK(cost_of([&] {
          const viennacl::vector<bool> moved = std::move(second);
          std::ostringstream text;
          text << moved << vx::to_device(host_mask::Identity(2, 2));
          CHECK(text.str() == "[3](1,0,1)[2,2]((1,0),(0,1))");
        }).launches == 0);
}

TEST_CASE("masks refuse indices and copies that do not fit", "[bridge]") {
  viennacl::vector<bool> vector(3);
  viennacl::matrix<bool> matrix(2, 3);
  std::vector<bool> four(4, true);
  CHECK_THROWS_WITH(vector[3], mentions("(3) is outside a vector of size 3"));
  CHECK_THROWS_WITH(matrix(1, 3), mentions("(1, 3) is outside a 2 x 3 matrix"));
  CHECK_THROWS_AS(viennacl::copy(four, vector), vx::shape_error);
  CHECK_THROWS_AS(viennacl::copy(vector, four), vx::shape_error);
  CHECK_THROWS_WITH(viennacl::copy(std::vector{std::vector<bool>(3), four}, matrix),
                    mentions("row 1 has 4 entries"));
  CHECK_THROWS_AS(vector = viennacl::vector<bool>(4), vx::shape_error);
  CHECK_THROWS_AS(viennacl::vector<bool>(3, viennacl::context(viennacl::MAIN_MEMORY)),
                  vx::context_error);
  CHECK_THROWS_AS(viennacl::matrix<bool>(std::size_t{1} << 40, std::size_t{1} << 40),
                  vx::shape_error);
}
