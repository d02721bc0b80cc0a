#include "viennacl_ext/asset/kernel_functions.hpp"

#include <array>
#include <charconv>
#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "viennacl_ext/codegen/opencl_text.hpp"
#include "viennacl_ext/runtime/text.hpp"

namespace viennacl::ext::asset {
namespace {

using runtime::concat;

struct recipe {
  std::string_view name, call;
  std::array<std::string_view, 6> files;
};

constexpr std::array<recipe, 7> recipes{{
    {"estimated_rates", "box_rate_$T($operands)", {"lanes", "rate"}},
    {"expected_overlap", "checked_$T(fault, $operands)", {"lanes", "probability", "checked"}},
    {"poisson_tail", "poisson_tail_$T($operands)", {"lanes", "poisson_tail"}},
    {"poisson_binomial_tail",
     "poisson_binomial_tail_$tag$T(fault, $operands)",
     {"lanes", "probability", "poisson_binomial_tail"}},
    {"neighbour",
     "neighbour_$tag$T(fault, $operands)",
     {"lanes", "probability", "smallest", "window", "neighbour"}},
    {"joint_tail",
     "joint_tail_$tag$T(fault, $operands)",
     {"lanes", "probability", "smallest", "window", "recursion", "joint_tail"}},
    {"joint_tail",
     "row_joint_tail_$tag$T(fault, $operands)",
     {"lanes", "probability", "smallest", "recursion", "row_joint_tail"}},
}};

/// C(d - 1 + m, m) for m from 0 to n - d, as literals that suit a device without double too.
std::string binomial_series(std::size_t n, std::size_t d) {
  std::string text;
  long double binomial = 1;
  for (std::size_t m = 0; m < codegen::round_up(n - d + 1, 4); ++m) {
    std::array<char, 32> digits{};
    std::to_chars(digits.begin(), digits.end(), m <= n - d ? static_cast<double>(binomial) : 0,
                  std::chars_format::scientific);
    text += concat("LITERAL_$B(", digits.data(), m % 4 == 3 ? "),\n" : "), ");
    binomial = binomial * static_cast<long double>(d + m) / static_cast<long double>(m + 1);
  }
  return text;
}

/// An element function with the texts that it refers to.
class assembled_function {
 public:
  assembled_function(const recipe& parts, const specialisation& sizes) {
    const auto [length, width, cells, kept, most] = sizes;
    std::vector<std::pair<std::string_view, std::string>> slots{
        {"tag",
         most > 0 ? concat(most, '_') : concat(length, '_', width, '_', cells, '_', kept, '_')},
        {"length", concat(length)},
        {"width", concat(width)},
        {"cells", concat(cells)},
        {"kept", concat(kept)},
        {"most", concat(most)},
        // More would not stay in registers anyway, and would take long to build.
        {"unroll", kept <= 12 ? "" : "1"},
        {"series", binomial_series(cells, kept)}};
    for (const std::string_view later : {"S", "N", "W", "B", "T", "operands"})
      slots.emplace_back(later, concat('$', later));
    call_ = codegen::fill_in(parts.call, slots);
    for (const std::string_view file : parts.files) {
      if (file.empty()) continue;
      texts_.push_back(
          codegen::fill_in(codegen::embedded_kernel(concat("asset/", file, ".cl")), slots));
    }
    definitions_.assign(texts_.begin(), texts_.end());
    function = {.name = parts.name,
                .rule = codegen::type_rule::floating,
                .text = call_,
                .costly = true,
                .definitions = definitions_,
                .records_faults = call_.find("fault") != std::string::npos};
  }
  assembled_function(const assembled_function&) = delete;
  assembled_function& operator=(const assembled_function&) = delete;
  ~assembled_function() = default;

  codegen::element_function function;

 private:
  std::string call_;
  std::vector<std::string> texts_;
  std::vector<std::string_view> definitions_;
};

}  // namespace

const codegen::element_function& specialised(kernel_function which, const specialisation& sizes) {
  static constinit std::mutex mutex;
  // Plans refer to these until the program ends.
  static auto& known =
      *new std::map<std::pair<kernel_function, specialisation>, assembled_function>;
  const std::scoped_lock lock(mutex);
  return known.try_emplace({which, sizes}, recipes[static_cast<std::size_t>(which)], sizes)
      .first->second.function;
}

}  // namespace viennacl::ext::asset
