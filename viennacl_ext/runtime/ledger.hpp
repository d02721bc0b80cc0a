#pragma once

#include <atomic>
#include <cstdint>
#include <mutex>
#include <unordered_map>

#include "viennacl_ext/runtime/opencl.hpp"
#include "viennacl_ext/runtime/process.hpp"

namespace viennacl::ext::runtime {

/// Which buffers their containers have given up, and when. Expressions and views keep a buffer
/// alive, so without this they would go on using memory that no longer means what it did. A
/// container that merely ends gives nothing up.
class ledger {
 public:
  /// Time counts the entries made so far.
  using moment = std::uintptr_t;

  static ledger& get() { return process_wide<ledger>(); }

  moment now() const { return now_.load(std::memory_order_relaxed); }
  /// Whatever has referred to `buffer` so far is stale. Takes null too.
  void give_up(cl_mem buffer);
  /// Throws an argument_error if `buffer` has been given up since then.
  void require_current(cl_mem buffer, moment since) const {
    if (since != now() && has_entries_) look_up(buffer, since);
  }

  /// For a container whose code cannot tell us itself, but which releases `buffer` right after
  /// `predecessor` when it ends. Any other release gives `buffer` up.
  void expect_release(cl_mem buffer, cl_mem predecessor);
  void note_release(cl_mem buffer);

 private:
  struct entry {
    moment given_up = 0;
    cl_mem predecessor = nullptr;
  };

  void look_up(cl_mem buffer, moment since) const;
  /// It lasts until the driver frees the buffer.
  entry& entry_for(cl_mem buffer);

  std::atomic<moment> now_ = 0;
  std::atomic<bool> has_entries_ = false;
  mutable std::mutex mutex_;
  std::unordered_map<cl_mem, entry> entries_;
};

/// The right to use a buffer until its container gives it up.
class claim {
 public:
  claim() = default;
  explicit claim(cl_mem held_elsewhere) : buffer_(held_elsewhere) {}
  explicit claim(buffer held) : buffer_(held.get()), held_(std::move(held)) {}

  void require_current() const {
    ledger_->require_current(buffer_, since_);
    // A plug-in that hides its symbols has a ledger of its own, whose time is not ours.
    if (ledger_ != &ledger::get()) ledger::get().require_current(buffer_, 0);
  }

 private:
  cl_mem buffer_ = nullptr;
  buffer held_;
  const ledger* ledger_ = &ledger::get();
  ledger::moment since_ = ledger_->now();
};

}  // namespace viennacl::ext::runtime
