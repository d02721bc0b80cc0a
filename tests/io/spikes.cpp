#include "viennacl_ext/io/spikes.hpp"

#include "io/testing.hpp"

TEST_CASE("neuron files read the same however they were saved", "[io]") {
  for (const char* text :
       {"# v0 drive tau_ms\n0.5 1.25 10\n-1 2 7.5\n", "0.5\t1.25\t10\r\n\r\n-1\t2\t7.5",
        "\xEF\xBB\xBFv0;drive;tau_ms\n0,5;1,25;10\n-1;2;7,5\n",
        "Run one\n,Tau (ms),V0,Drive\n0,10,0.5,1.25\n1,7.5,-1,2\n",
        "# tau_ms v0 drive\n10 0.5 1.25\n7.5 -1 2\n", "# v drive tau\n0.5 1.25 10\n-1 2 7.5\n",
        "# two leaky neurons\n0.5 1.25 10 # slow\n-1 2 7.5\n",
        ",0,1,2\n0,0.5,1.25,10\n1,-1,2,7.5\n", "0.5 1.25\t10\n-1\t\t2  7.5\n"}) {
    CAPTURE(text);
    const auto neurons = io::parse_neurons(text, "n.txt").neurons;
    REQUIRE(neurons.size() == 2);
    CHECK((neurons[0].v0 == 0.5 && neurons[0].drive == 1.25 && neurons[1].tau_ms == 7.5));
  }
}

TEST_CASE("a bad neuron file names its line", "[io]") {
  const auto parse = [](const char* text) { return io::parse_neurons(text, "n.txt"); };
  CHECK_THROWS_WITH(parse("1 2 3\n\n1 2\n"), mentions("3: expected 3 columns"));
  CHECK_THROWS_WITH(parse("1 2 3\n1 nan 3\n"), mentions("2: column 2"));
  CHECK_THROWS_WITH(parse("1 2 0\n"), mentions("1: tau_ms must be positive"));
  CHECK_THROWS_WITH(parse("v0 drive tau_s\n1 2 3\n"), mentions("0 columns named tau_ms"));
  CHECK_THROWS_WITH(parse("# v0 drive tau_s\n1 2 3\n"), mentions("0 columns named tau_ms"));
  CHECK_THROWS_WITH(parse("0,1,2\n0.1,1.5,10\n"), mentions("--header or --no-header"));
  CHECK_THROWS_WITH(parse("7 1 2 3\n"), mentions("--columns"));
  CHECK(io::parse_neurons("7 1 2 3\n", "", {.columns = {"2", "3", "4"}}).neurons.at(0).tau_ms == 3);
  CHECK_THROWS_WITH(parse("# nothing\n"), "n.txt has no neurons");
}
