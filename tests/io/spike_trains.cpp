#include "viennacl_ext/io/spike_trains.hpp"

#include "support/testing.hpp"

using vx::io::parse_trains;
using vx::io::train_format;

TEST_CASE("a neuron on each line is read however it was saved", "[io]") {
  const std::string text = GENERATE(
      "0.5 0.25\n\n1.5\n", "0.5,0.25\r\n\r\n1.5", "\xEF\xBB\xBF# times\n0.5, 0.25,\n,,\n1.5,,\n",
      "0,5;0,25\n;\n1,5;\n", "0,5\t0,25\r\r1,5\r", "\"0,5\",\"0,25\"\n,\n\"1,5\",\n",
      "\"0.5\",\"0.25\"\n \n1.5\n");
  INFO(text);
  CHECK(parse_trains(text, "f").trains == vx::asset::spike_trains{{0.5, 0.25}, {}, {1.5}});
}

TEST_CASE("two columns keep their ids, with or without a header", "[io]") {
  const std::string text =
      GENERATE("7 500\n2 250\n7 125\n", "# NEST\nsender\ttime_ms\n7\t500\n2\t250\n7\t125\n",
               "Time (ms),Neuron\r\n500,7\r\n250,2\r\n125,7", "7.0e+00 5e2\n2.0e+00 250\n7 125\n");
  const auto [trains, ids] = parse_trains(text, "f", {train_format::columns, 1000});
  CHECK(trains == vx::asset::spike_trains{{0.25}, {0.5, 0.125}});
  CHECK(ids == std::vector<std::int64_t>{2, 7});
  CHECK(parse_trains(text, "f", {train_format::columns, 1000, 9}).trains.size() == 9);
}

TEST_CASE("doubtful spike files are refused with the cause", "[io]") {
  CHECK_THROWS_WITH(parse_trains("0.1\n0.2 nan\n", "f"), Catch::Contains("line 2"));
  CHECK_THROWS_WITH(parse_trains("0.1\n#N/A,0.2\n", "f"), Catch::Contains("line 2"));
  CHECK_THROWS_WITH(parse_trains("0,25\n0,5\n", "f"),
                    Catch::Contains("decimal mark or a separator"));
  CHECK_THROWS_WITH(parse_trains("3 0.1\n4 0.2\n", "f"), Catch::Contains("two columns"));
  CHECK(parse_trains("3 0.1\n4 0.2\n", "f", {train_format::lines}).trains.size() == 2);
  CHECK_THROWS_WITH(parse_trains("\n\n", "f"), Catch::Contains("no spikes"));
  CHECK_THROWS_WITH(parse_trains("0.1 3\n", "f", {train_format::columns}),
                    Catch::Contains("whole number"));
  CHECK_THROWS_WITH(parse_trains("id time_ms\n1 3\n", "f", {train_format::columns}),
                    Catch::Contains("in ms"));
  CHECK_THROWS_WITH(parse_trains("5 3\n", "f", {train_format::columns, 1, 5}),
                    Catch::Contains("neuron 5"));
}
