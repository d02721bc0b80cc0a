#include "viennacl_ext/graph/read_backs.hpp"

#include "viennacl_ext/runtime/error.hpp"
#include "viennacl_ext/runtime/queue.hpp"
#include "viennacl_ext/runtime/text.hpp"

namespace viennacl::ext::graphs {
namespace {

using codegen::element_type;

template <class T>
std::vector<T> read_run(bridge::context_pointer context, cl_mem buffer, std::size_t first,
                        std::size_t count) {
  std::vector<T> run(count);
  if (count == 0) return run;
  bridge::queue_of(*context).read(buffer, {first * sizeof(T), count * sizeof(T)}, run.data());
  return run;
}

}  // namespace

std::vector<long double> read_numbers(bridge::context_pointer context,
                                      const codegen::array_view& numbers, std::size_t first,
                                      std::size_t count) {
  const auto read_as = [&]<class T>(T /*example*/) {
    const std::vector<T> run = read_run<T>(context, numbers.buffer, first, count);
    return std::vector<long double>(run.begin(), run.end());
  };
  switch (numbers.type) {
    case element_type::i32: return read_as(std::int32_t{});
    case element_type::u32: return read_as(std::uint32_t{});
    case element_type::i64: return read_as(std::int64_t{});
    case element_type::u64: return read_as(std::uint64_t{});
    case element_type::f32: return read_as(float{});
    default: return read_as(double{});
  }
}

long double read_number(const bridge::array& numbers, std::size_t at) {
  return read_numbers(numbers.context, numbers.view, at, 1).front();
}

std::vector<std::int32_t> read_indices(const bridge::array& indices, std::size_t count) {
  return read_run<std::int32_t>(indices.context, indices.view.buffer, 0, count);
}

std::optional<std::size_t> reported_place(const bridge::array& word) {
  const std::uint32_t complement = read_run<std::uint32_t>(word.context, word.view.buffer, 0, 1)[0];
  return complement == 0 ? std::nullopt : std::optional<std::size_t>(~complement);
}

void throw_nan(std::string_view operation, const entry_arrays& entries, std::size_t entry) {
  const auto end_in = [&](cl_mem ends) {
    return read_run<std::int32_t>(entries.context, ends, entry, 1).front();
  };
  throw argument_error(runtime::concat(operation, ": the weight of entry ", entry, ", from vertex ",
                                       end_in(entries.source), " to ", end_in(entries.destination),
                                       ", is NaN"));
}

}  // namespace viennacl::ext::graphs
