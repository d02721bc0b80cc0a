#include "viennacl_ext/io/spike_trains.hpp"

#include "io/testing.hpp"

using io::parse_trains;
using io::train_format;
using viennacl::ext::asset::spike_trains;

TEST_CASE("a neuron on each line is read however it was saved", "[io]") {
  const std::string text = GENERATE(
      "0.5 0.25\n\n1.5\n", "0.5,0.25\r\n\r\n1.5", "\xEF\xBB\xBF# times\n0.5, 0.25,\n,,\n1.5,,\n",
      "0,5;0,25\n;\n1,5;\n", "0,5\t0,25\r\r1,5\r", "\"0,5\",\"0,25\"\n,\n\"1,5\",\n",
      "\"0.5\",\"0.25\"\n \n1.5\n");
  INFO(text);
  CHECK(parse_trains(text, "f").trains == spike_trains{{0.5, 0.25}, {}, {1.5}});
}

TEST_CASE("two columns keep their ids, with or without a header", "[io]") {
  const std::string text = GENERATE(
      "7 500\n2 250\n7 125\n", "# NEST\nsender\ttime_ms\n7\t500\n2\t250\n7\t125\n",
      "Time (ms),Neuron\r\n500,7\r\n250,2\r\n125,7", "# time_ms neuron\n500 7\n250 2\n125 7\n",
      "# Columns: t (ms), unit\n500,7\n250,2\n125,7\n",
      "trial,depth,unit,time\n1,80,7,500\n1,20,2,250\n1,80,7,125\n",
      "Spikes of the first run\n7 500\n2 250\n7 125\n", "7.0e+00 5e2\n2.0e+00 250\n7 125\n");
  const auto [trains, ids, columns] = parse_trains(text, "f", {train_format::columns, 1000});
  CHECK(trains == spike_trains{{0.25}, {0.5, 0.125}});
  CHECK(ids == std::vector<std::int64_t>{2, 7});
  CHECK(parse_trains(text, "f", {train_format::columns, 1000, 9}).trains.size() == 9);
}

TEST_CASE("doubtful spike files are refused with the cause", "[io]") {
  CHECK_THROWS_WITH(parse_trains("0.1\n0.2 nan\n", "f"), mentions("line 2"));
  CHECK_THROWS_WITH(parse_trains("0.1\n#N/A,0.2\n", "f"), mentions("line 2"));
  CHECK_THROWS_WITH(parse_trains("0,25\n0,5\n", "f"), mentions("decimal mark or a separator"));
  CHECK_THROWS_WITH(parse_trains("3 0.1\n4 0.2\n", "f"), mentions("--format columns"));
  CHECK(parse_trains("3 0.1\n4 0.2\n", "f", {train_format::lines}).trains.size() == 2);
  CHECK_THROWS_WITH(parse_trains("\n\n", "f"), mentions("no spikes"));
  CHECK_THROWS_WITH(parse_trains("0.1 3\n", "f", {train_format::columns}),
                    mentions("whole number"));
  CHECK_THROWS_WITH(parse_trains("id time_ms\n1 3\n", "f", {train_format::columns}),
                    mentions("in ms"));
  CHECK_THROWS_WITH(parse_trains("5 3\n", "f", {train_format::columns, 1, 5}),
                    mentions("neuron 5"));
}

TEST_CASE("a header of neuron and time needs no format", "[io]") {
  for (const char* unit : {"us", "\xC2\xB5s", "\xB5s", "\xCE\xBCs"}) {
    const std::string text = concat("time (", unit, "),neuron\n500000,3\n");
    const io::recorded_trains read = parse_trains(text, "f", {.units_per_second = 1e6});
    CHECK(read.trains == spike_trains{{0.5}});
    CHECK(spelled_out(read.columns).starts_with("neuron neuron, time \"time ("));
    CHECK_THROWS_WITH(parse_trains(text, "f"), mentions("--time-unit"));
  }
  CHECK(parse_trains("# neuron time_s\n4 0.5\n4 0.75\n", "f").ids == std::vector<std::int64_t>{4});
  CHECK(parse_trains("# neuron times\n0.1 0.2\n0.3 0.4\n", "f").trains.size() == 2);
}

TEST_CASE("spikes in another layout are not taken for lines of times", "[io]") {
  const std::string text =
      GENERATE("0 0.01 1\n1 0.03 1\n0 0.05 1\n", "1 2 300\n1 2 400\n1 3 500\n1 3 600\n",
               "0 1 2 3 0 1 2 3 0 1\n.1 .2 .3 .4 .5 .6 .7 .8 .9 1\n",
               "0 0 1 0 0 0 1 0 0 0\n0 1 0 0 0 0 0 0 1 0\n", "0 0.1 0.2\n1 0.3\n2 0.1 0.4 0.5\n",
               "0,1,2\n0.1,0.2,\n0.3,0.4,0.5\n");
  CAPTURE(text);
  CHECK_THROWS_WITH(parse_trains(text, "f"), mentions("--format lines"));
  CHECK(parse_trains(text, "f", {train_format::lines}).trains.size() > 1);
}

TEST_CASE("doubtful columns of spikes are refused until they are chosen", "[io]") {
  const auto [text, cause] = GENERATE(table<std::string, std::string>({
      {"300 0\n900 1\n1500 0\n", "--columns 2,1"},
      {"300 0 1\n900 1 1\n", "which of the 3 columns"},
      {"# time stamps\n300 0\n900 1\n", "line 1: it is not clear"},
      {"sample,cluster\n300,0\n900,1\n", "the ticks of a clock"},
      {"time,unit,trial\n0.5,0,1\n0.5,1,2\n", "several trials"},
  }));
  CAPTURE(text);
  CHECK_THROWS_WITH(parse_trains(text, "f", {train_format::columns}), mentions(cause));
  CHECK(parse_trains(text, "f", {.table = {.columns = {"2", "1"}}}).trains.size() == 2);
}

TEST_CASE("sample numbers take a sampling rate", "[io]") {
  const io::train_file_options sampled{.units_per_second = 30000, .counts_samples = true};
  CHECK(parse_trains("unit,sample\n4,15000\n", "f", sampled).trains == spike_trains{{0.5}});
  const std::string both = "unit,sample,time\n4,15000,0.25\n";
  CHECK(parse_trains(both, "f", sampled).trains == spike_trains{{0.5}});
  CHECK(parse_trains(both, "f").trains == spike_trains{{0.25}});
  CHECK_THROWS_WITH(parse_trains("unit,sample\n4,15000\n", "f"), mentions("--sampling-rate"));
  CHECK_THROWS_WITH(parse_trains("unit,time_s\n4,0.5\n", "f", sampled), mentions("left out"));
}
