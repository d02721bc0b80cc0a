#include "viennacl_ext/io/runs_table.hpp"

#include "io/testing.hpp"

TEST_CASE("finished runs keep every row that could be data", "[io]") {
  const std::string text =
      GENERATE(Catch::Generators::as<std::string>{}, "0,1,2.5\n3,4,5\n",
               "x;y;loss\r\n0;1;2,5\r\n3;4;5\r\n", "Runs,,\nx,y,loss\n0,1,2.5\n3,4,5",
               "0,1,loss\n0,1,2.5\n3,4,5\n", ",0,1,2\n0,0,1,2.5\n1,3,4,5\n",
               "x,y,loss,notes\n0,1,2.5,good\n3,4,5,\n", "Id,x,y,loss\n7,0,1,2.5\n8,3,4,5\n");
  CAPTURE(text);
  const io::finished_runs runs = io::parse_finished_runs(text, "");
  CHECK(runs.points.entries == std::vector{0.0, 1.0, 3.0, 4.0});
  CHECK(runs.values.entries == std::vector{2.5, 5.0});
}

TEST_CASE("a run with a missing value is left out and counted", "[io]") {
  const io::finished_runs runs =
      io::parse_finished_runs("1,\n2,9\n3,NaN\n#N/A,1\n4,n/a\n5,None\n6,#DIV/0!\n7,8\n", "");
  CHECK((runs.points.entries == std::vector{2.0, 7.0} && runs.incomplete_rows == 6));
  CHECK_THROWS_WITH(io::parse_finished_runs("x,loss\n1,\n", ""), mentions("no complete rows"));
  CHECK_THROWS_WITH(io::parse_finished_runs("1,2\n3,inf\n", ""), mentions("line 2: column 2"));
}

TEST_CASE("a doubtful table of runs is refused until an option settles it", "[io]") {
  CHECK_THROWS_WITH(io::parse_finished_runs("0,1,2\n3,4,5\n", ""), mentions("could be data"));
  CHECK(io::parse_finished_runs("0,1,2\n3,4,5\n", "", {io::header_row::absent}).points.rows == 2);
  CHECK_THROWS_WITH(io::parse_finished_runs("loss,x\n3,4\n", ""), mentions("--columns"));
  const io::finished_runs runs =
      io::parse_finished_runs("# p note x\n3 good 4\n", "", {.columns = {"x", "p"}});
  CHECK(runs.values.entries == std::vector{3.0});
  CHECK(spelled_out(runs.columns) == "point x, value p, unread note");
}

TEST_CASE("pending runs follow the finished ones' names", "[io]") {
  const io::finished_runs finished = io::parse_finished_runs("x,y,loss\n1,2,3\n", "");
  const auto pending = [&](const char* text) {
    return io::parse_pending_runs(text, "", finished).points.entries;
  };
  for (const char* text : {"5,6", "Y,X\n6,5", "a,b\n5,6", "x,y,loss\n5,6,\n", "# y x\n6 5"})
    CHECK(pending(text) == std::vector{5.0, 6.0});
  for (const char* text : {"", "\n", "x,y\n"}) CHECK(pending(text).empty());
  for (const char* text : {"5,6,7", "y,z\n6,5"})
    CHECK_THROWS_WITH(pending(text), mentions("need 2"));
  CHECK_THROWS_WITH(pending("x,y,loss\n5,6,7"), mentions("no loss yet"));
  CHECK_THROWS_WITH(pending("x,y\n5,\n"), mentions("line 2: column 2 is empty"));
}
