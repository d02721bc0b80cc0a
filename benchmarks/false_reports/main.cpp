// vx-false-reports: how often ASSET reports a sequence among independent neurons, and how often it
// finds a planted one. It fails if either is outside the bounds below.

#include <algorithm>
#include <iomanip>
#include <iostream>
#include <map>
#include <optional>
#include <string>

#include <CLI/CLI.hpp>

#include "viennacl_ext/asset/analysis.hpp"
#include "viennacl_ext/asset/independent_neurons.hpp"
#include "viennacl_ext/asset/synfire.hpp"
#include "viennacl_ext/bridge/context.hpp"
#include "viennacl_ext/runtime/error.hpp"

namespace {

namespace vx = viennacl::ext;
namespace asset = vx::asset;

constexpr double most_false_of_a_kind = 0.1, most_false_of_all = 0.065, least_found = 0.95;

/// The shares of the recordings that have something among their candidates and their sequences.
struct shares {
  double untested = 0, tested = 0;
};

void print(std::string_view measure, std::string_view kind, const shares& found) {
  std::cout << std::left << std::setw(8) << measure << std::setw(20) << kind << std::right
            << std::fixed << std::setprecision(1) << std::setw(8) << 100 * found.untested << " %"
            << std::setw(8) << 100 * found.tested << " %" << std::endl;
}

struct experiment {
  /// `counts` says whether a list of sequences has what is looked for.
  shares over(const asset::window& span, auto trains_of, auto counts) const {
    asset::options own = chosen;
    own.recording = span;
    double untested = 0, tested = 0;
    for (std::uint64_t seed = first_seed; seed < first_seed + recordings; ++seed) {
      own.monte_carlo.seed = seed;
      const asset::result found = asset::analyse(trains_of(seed), own);
      untested +=
          counts(std::vector<asset::sequence>(found.candidates.begin(), found.candidates.end()));
      tested += counts(found.sequences);
    }
    return {untested / static_cast<double>(recordings), tested / static_cast<double>(recordings)};
  }

  shares false_reports(asset::independent_neurons kind) const {
    kind.neurons = neurons;
    return over(
        kind.span(), [&](std::uint64_t seed) { return kind.trains(seed); },
        [](const auto& found) { return !found.empty(); });
  }

  shares finds(const asset::synfire_recording& chain, asset::independent_neurons among) const {
    among.neurons = neurons;
    return over(
        among.span(), [&](std::uint64_t seed) { return chain.planted_in(among.trains(seed)); },
        [&](const auto& found) { return chain.is_among(found); });
  }

  std::vector<asset::independent_neurons> kinds() const {
    std::vector<asset::independent_neurons> found;
    std::ranges::copy_if(asset::independent_kinds(), std::back_inserter(found),
                         [&](const auto& kind) { return !only_kind || kind.name == *only_kind; });
    if (found.empty()) throw vx::argument_error("no kind of recording is called " + *only_kind);
    return found;
  }

  std::optional<std::string> only_kind;
  std::uint64_t recordings = 200, first_seed = 0;
  std::size_t neurons = 100;
  asset::options chosen{.filter = {11, 3, 3},
                        .levels = asset::thresholds(0.99, 0.99999),
                        .clustering = {10, 3, 5},
                        .keep_matrices = false};
};

bool false_reports_are_rare(const experiment& trials) {
  const auto kinds = trials.kinds();
  bool holds = true;
  shares mean;
  for (const asset::independent_neurons& kind : kinds) {
    const shares found = trials.false_reports(kind);
    print("false", kind.name, found);
    holds = holds && found.tested <= most_false_of_a_kind;
    mean.untested += found.untested / static_cast<double>(kinds.size());
    mean.tested += found.tested / static_cast<double>(kinds.size());
  }
  print("false", "all", mean);
  return holds && mean.tested <= most_false_of_all;
}

/// A chain of 7 groups of 6 in each kind of recording, and one of 7 groups of 5 in a steady second.
bool chains_are_found(const experiment& trials) {
  const asset::entry onsets{301, 103};  // Between the responses.
  asset::independent_neurons short_steady = asset::independent_kinds().front();
  short_steady.seconds = 1;
  const shares small = trials.finds({.group_size = 5, .onsets = onsets}, short_steady);
  print("found", "7 x 5, steady 1 s", small);
  bool holds = small.tested >= least_found;
  for (const asset::independent_neurons& kind : trials.kinds()) {
    const shares found = trials.finds({.group_size = 6, .onsets = onsets}, kind);
    print("found", "7 x 6, " + std::string(kind.name), found);
    holds = holds && found.tested >= least_found;
  }
  return holds;
}

}  // namespace

int main(int argc, char** argv) try {
  const std::map<std::string, asset::entry_law> laws{
      {"poisson", asset::entry_law::poisson},
      {"poisson-binomial", asset::entry_law::poisson_binomial},
      {"monte-carlo", asset::entry_law::monte_carlo}};
  experiment trials;
  std::optional<std::string> selector;
  std::string law = "poisson";
  std::string only;
  CLI::App app("Counts ASSET's false reports, and the planted chains that it finds.");
  app.add_option("--device", selector, "An index, gpu, cpu or part of a name");
  app.add_option("--only", only, "One half of the table")->check(CLI::IsMember({"false", "found"}));
  app.add_option("--kind", trials.only_kind, "One kind of recording, such as bursts");
  app.option_defaults()->always_capture_default();
  app.add_option("--recordings", trials.recordings, "Of each kind")->check(CLI::Range(1, 1 << 20));
  app.add_option("--first-seed", trials.first_seed);
  app.add_option("--neurons", trials.neurons)->check(CLI::Range(42, 1 << 20));
  app.add_option("--tails", law)->check(CLI::IsMember(laws));
  app.add_option("--n-surrogates", trials.chosen.monte_carlo.surrogates, "Of the Monte Carlo law");
  CLI11_PARSE(app, argc, argv);
  trials.chosen.law = laws.at(law);

  std::cout << "device " << (selector ? vx::use_device(*selector) : vx::use_device()).name << '\n'
            << std::setw(38) << "untested" << std::setw(10) << "tested" << '\n';
  const bool are_rare = only == "found" || false_reports_are_rare(trials);
  const bool are_found = only == "false" || chains_are_found(trials);
  return are_rare && are_found ? 0 : 1;
} catch (const std::exception& failure) {
  std::cerr << "vx-false-reports: " << failure.what() << '\n';
  return 1;
}
