#include "viennacl_ext/primitives/list_storage.hpp"

#include <algorithm>
#include <cstdint>
#include <limits>

#include "viennacl_ext/bridge/transfer.hpp"
#include "viennacl_ext/runtime/error.hpp"
#include "viennacl_ext/runtime/text.hpp"

namespace viennacl::ext::primitives {
namespace {

using codegen::divide_up;
using codegen::element_type;

constexpr std::size_t largest_capacity = std::numeric_limits<std::int32_t>::max();

std::size_t count_position(element_type type, std::size_t capacity) {
  return divide_up(capacity * bits_of(type), 32);
}

}  // namespace

list_storage::list_storage(element_type type, std::size_t capacity, bridge::context_pointer context)
    : capacity_(capacity) {
  if (capacity > largest_capacity) {
    throw shape_error(runtime::concat("list: a capacity must be below 2^31, not ", capacity));
  }
  const std::size_t entries = divide_up((count_position(type, capacity) + 1) * 32, bits_of(type));
  buffer_ = bridge::allocate(type, {codegen::shape::vector(entries), context}, true,
                             bridge::contents::zero);
}

list_storage list_storage::shaped_for(std::string_view operation,
                                      const bridge::domain& entries) const {
  bridge::common_context(operation, buffer_.context, entries.context);
  if (!is_unshaped()) return *this;
  return {type(), std::min(entries.shape.entries(), largest_capacity), entries.context};
}

void list_storage::replace(list_storage successor) {
  bridge::replace(buffer_, successor.buffer_);
  *this = std::move(successor);
}

bridge::array list_storage::entries(std::size_t count) const { return leading(buffer_, count); }

bridge::array list_storage::count() const {
  if (is_unshaped()) throw argument_error("list: it has neither a capacity nor any contents yet");
  bridge::array counter = buffer_;
  const std::size_t position = count_position(type(), capacity_);
  counter.view = {.buffer = buffer_.view.buffer,
                  .type = element_type::i32,
                  .shape = {},
                  .offset = position,
                  .capacity = position + 1};
  return counter;
}

std::size_t list_storage::size() const {
  std::int32_t entries = 0;
  if (!is_unshaped()) bridge::download(count(), &entries, {});
  return static_cast<std::size_t>(entries);
}

void list_storage::clear() const {
  const std::int32_t none = 0;
  bridge::array counter = count();
  bridge::upload(counter, &none, {});
}

}  // namespace viennacl::ext::primitives
