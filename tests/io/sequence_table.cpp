#include "viennacl_ext/io/sequence_table.hpp"

#include "io/testing.hpp"

TEST_CASE("a table of sequences has the user's ids and unit, and no rounding errors", "[io]") {
  namespace asset = viennacl::ext::asset;
  const asset::bin_grid first({604800.1, 604801}), second({-0.009, 1});
  const std::vector<asset::candidate> found{{{4, {{{7, 0}, {0, 2}}, {{11, 3}, {1}}}}, 9, 0.01}};
  const std::vector<std::int64_t> ids{5, 17, 230};
  CHECK(io::sequence_table(found, first, second, ids) ==
        "sequence,p_value,time_i_s,time_j_s,neurons\n"
        "4,0.01,604800.121,-0.009,5 230\n4,0.01,604800.133,0,17\n");
  CHECK(io::sequence_table(found, first, second, ids, {"ms", 1000}) ==
        "sequence,p_value,time_i_ms,time_j_ms,neurons\n"
        "4,0.01,604800121,-9,5 230\n4,0.01,604800133,0,17\n");
}
