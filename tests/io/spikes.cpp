#include "viennacl_ext/io/spikes.hpp"

#include "support/catch.hpp"

namespace io = viennacl::ext::io;

TEST_CASE("neuron files read the same however they were saved", "[io]") {
  for (const char* text :
       {"# v0 drive tau_ms\n0.5 1.25 10\n-1 2 7.5\n", "0.5\t1.25\t10\r\n\r\n-1\t2\t7.5",
        "\xEF\xBB\xBFv0;drive;tau_ms\n0,5;1,25;10\n-1;2;7,5\n",
        "Run one\n,Tau (ms),V0,Drive\n0,10,0.5,1.25\n1,7.5,-1,2\n"}) {
    CAPTURE(text);
    const auto neurons = io::parse_neurons(text, "n.txt");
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
  CHECK_THROWS_WITH(parse("# nothing\n"), "n.txt has no neurons");
}
