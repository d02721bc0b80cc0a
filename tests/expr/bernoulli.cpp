#include "support/reference_masks.hpp"
#include "support/testing.hpp"

TEST_CASE("the documented words come out", "[expr][forms]") {
  const auto [keep, expected] = GENERATE(
      table<double, std::uint32_t>({{0.5, 0x4fc7bf1e}, {0.75, 0xeff7ffdf}, {0.9, 0xfff7ffdf}}));
  const host_mask mask =
      vx::to_eigen(vx::bernoulli(3, 160, keep, {.seed = 42, .draw = 0, .example = 3}));
  std::uint32_t word = 0;
  for (int bit = 0; bit < 32; ++bit) word |= static_cast<std::uint32_t>(mask(2, 128 + bit)) << bit;
  CHECK(word == expected);
}

TEST_CASE("masks equal Random123's in every order and use", "[expr][forms][limits][large]") {
  const double keep = GENERATE(0.0, 1e-12, 0.01, 1.0 / 3, 0.5, 0.9, 1 - 1e-12, 1.0);
  const vx::random_key key = GENERATE(
      vx::random_key{1, 2, 3}, vx::random_key{0xfedcba9876543210, (1 << 27) - 1, 0xffffffff});
  CAPTURE(keep, key.seed);
  const auto mask = vx::bernoulli(150, 300, keep, key);
  const host_mask expected = reference_mask(150, 300, keep, key);
  CHECK(identical(vx::to_eigen(viennacl::matrix<bool, row_major>(mask)), expected));
  CHECK(identical(vx::to_eigen(viennacl::matrix<bool, column_major>(mask)), expected));
  CHECK(identical(vx::to_eigen(viennacl::matrix<float, row_major>(mask)), expected.cast<float>()));
  CHECK(identical(vx::to_eigen(viennacl::matrix<double, column_major>(mask)),
                  expected.cast<double>()));
  CHECK(identical(vx::to_eigen(trans(mask)), expected.transpose()));
  CHECK(identical(vx::to_eigen(vx::bernoulli(70000, keep, key)), reference_mask(70000, keep, key)));
}

TEST_CASE("a batch numbers its examples from the key's", "[expr][forms][lengthy]") {
  const host_mask rows =
      vx::to_eigen(vx::stack_rows(vx::bernoulli(200, 0.3, {5, 6, 7}).per_example(19)));
  Eigen::MatrixX<std::int64_t> total = Eigen::MatrixX<std::int64_t>::Zero(21, 200);
  for (int example = 0; example < 19; ++example) {
    const host_mask expected =
        reference_mask(21, 200, 0.3, {5, 6, 7 + static_cast<std::uint64_t>(example)});
    CHECK(identical(rows.row(example), expected.row(0)));
    total += expected.cast<std::int64_t>();
  }
  CHECK(identical(
      vx::to_eigen(vx::sum_over_batch(vx::bernoulli(21, 200, 0.3, {5, 6, 7}).per_example(19))),
      total));
}

TEST_CASE("bad probabilities and keys throw", "[expr][errors]") {
  auto mask = device_vector({true, false});
  CHECK_THROWS_WITH(mask = vx::bernoulli(2, 1.5, {}),
                    mentions("bernoulli:") && mentions("not 1.5"));
  CHECK_THROWS_WITH(mask = vx::bernoulli(2, -1e-9, {}), mentions("not -1e-09"));
  CHECK_THROWS_AS(mask = vx::bernoulli(2, not_a_number, {}), vx::argument_error);
  CHECK_THROWS_WITH(mask = vx::bernoulli(2, 0.5, {.draw = 1 << 27}), mentions("134217728"));
  CHECK_THROWS_AS(vx::bernoulli(2, 0.5, {.example = 0xffffffff}).per_example(2),
                  vx::argument_error);
  CHECK_THROWS_AS(vx::bernoulli(std::size_t{1} << 33, 1, 0.5, {}), vx::shape_error);
  CHECK(entries_of(mask) == std::vector{true, false});
}

TEST_CASE("a key sequence changes seed rather than run out of draws", "[expr]") {
  vx::key_sequence keys({.seed = 1, .draw = vx::random_key::draws_per_seed - 1});
  CHECK(keys.next().seed == 1);
  const vx::random_key wrapped = keys.next();
  CHECK(wrapped.seed != 1);
  CHECK(wrapped.draw == 0);
  CHECK(keys.peek().draw == 1);
}
