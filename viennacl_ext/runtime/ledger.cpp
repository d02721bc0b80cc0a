#include "viennacl_ext/runtime/ledger.hpp"

#include <utility>

#include "viennacl_ext/runtime/error.hpp"

namespace viennacl::ext::runtime {

void ledger::give_up(cl_mem buffer) {
  if (!buffer) return;
  const std::scoped_lock lock(mutex_);
  entry_for(buffer).given_up = ++now_;
}

void ledger::look_up(cl_mem buffer, moment since) const {
  const std::scoped_lock lock(mutex_);
  const auto found = entries_.find(buffer);
  if (found == entries_.end() || found->second.given_up <= since) return;
  throw argument_error(
      "an expression or a view is out of date: since it was made, its container has been resized, "
      "swapped, migrated or refilled, or its layer has moved on. Make it again, or store its value "
      "in a container before that happens");
}

void ledger::expect_release(cl_mem buffer, cl_mem predecessor) {
  if (!buffer) return;
  const std::scoped_lock lock(mutex_);
  entry_for(buffer).predecessor = predecessor;
}

void ledger::note_release(cl_mem buffer) {
  static constinit thread_local cl_mem latest = nullptr;
  cl_mem previous = std::exchange(latest, buffer);
  if (!has_entries_) return;
  const std::scoped_lock lock(mutex_);
  const auto found = entries_.find(buffer);
  if (found == entries_.end()) return;
  entry& watched = found->second;
  if (watched.predecessor && watched.predecessor != previous) watched.given_up = ++now_;
}

ledger::entry& ledger::entry_for(cl_mem buffer) {
  if (!entries_.contains(buffer)) {
    const auto forget = [](cl_mem freed, void* owner) {
      ledger& self = *static_cast<ledger*>(owner);
      const std::scoped_lock lock(self.mutex_);
      self.entries_.erase(freed);
      self.has_entries_ = !self.entries_.empty();
    };
    check(clSetMemObjectDestructorCallback(buffer, forget, this), "watching a buffer");
  }
  has_entries_ = true;
  return entries_[buffer];
}

}  // namespace viennacl::ext::runtime
