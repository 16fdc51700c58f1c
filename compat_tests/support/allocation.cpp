#include "support/allocation.hpp"

#include <dlfcn.h>

#include <algorithm>
#include <cstdlib>
#include <new>
#include <optional>
#include <unordered_map>
#include <utility>

#include "support/libraries.hpp"

namespace glung::test {
namespace {

void* library_of(const void* address) {
  Dl_info info{};
  dladdr(address, &info);
  return info.dli_fbase;
}

struct Ledger {
  void* library = library_of(reinterpret_cast<void*>(ours().gluNewQuadric));
  long until_failure = AllocationWatch::none;
  bool failed = false;
  std::size_t live = 0, peak = 0;
  std::unordered_map<void*, std::size_t> blocks;
  // dladdr is slow, and the driver allocates often.
  std::unordered_map<const void*, bool> callers;

  bool is_ours(const void* caller) {
    const auto [entry, is_new] = callers.try_emplace(caller);
    if (is_new) entry->second = library_of(caller) == library;
    return entry->second;
  }
};

thread_local std::optional<Ledger> ledger;
// Null while the ledger is being written, since that allocates too.
thread_local Ledger* open_ledger = nullptr;

void* allocate(std::size_t size, std::align_val_t alignment, const void* caller) {
  Ledger* const book = std::exchange(open_ledger, nullptr);
  const bool watched = book != nullptr && book->is_ours(caller);
  void* block = nullptr;
  if (watched && book->until_failure-- == 0) {
    book->failed = true;
  } else if (posix_memalign(&block, std::max(static_cast<std::size_t>(alignment), sizeof(void*)),
                            size) == 0 &&
             watched) {
    book->blocks[block] = size;
    book->live += size;
    book->peak = std::max(book->peak, book->live);
  }
  open_ledger = book;
  return block;
}

void release(void* block) {
  if (Ledger* const book = std::exchange(open_ledger, nullptr)) {
    if (const auto entry = book->blocks.extract(block)) book->live -= entry.mapped();
    open_ledger = book;
  }
  std::free(block);
}

void* or_throw(void* block) {
  return block != nullptr ? block : throw std::bad_alloc();
}

}  // namespace

AllocationWatch::AllocationWatch(long failing) {
  ledger = Ledger();
  ledger->until_failure = failing;
  open_ledger = &*ledger;
}

AllocationWatch::~AllocationWatch() {
  open_ledger = nullptr;
}

bool AllocationWatch::has_failed() const {
  return ledger->failed;
}

std::size_t AllocationWatch::live_bytes() const {
  return ledger->live;
}

std::size_t AllocationWatch::peak_bytes() const {
  return ledger->peak;
}

}  // namespace glung::test

// Every form is replaced, since each has to see its own caller.
using glung::test::allocate;
using glung::test::or_throw;
using glung::test::release;
using std::align_val_t;
using std::nothrow_t;
using std::size_t;

#define CALLER __builtin_return_address(0)
#define REPLACE(new_, delete_)                                              \
  void* operator new_(size_t n) {                                           \
    return or_throw(allocate(n, align_val_t{16}, CALLER));                  \
  }                                                                         \
  void* operator new_(size_t n, align_val_t a) {                            \
    return or_throw(allocate(n, a, CALLER));                                \
  }                                                                         \
  void* operator new_(size_t n, const nothrow_t&) noexcept {                \
    return allocate(n, align_val_t{16}, CALLER);                            \
  }                                                                         \
  void* operator new_(size_t n, align_val_t a, const nothrow_t&) noexcept { \
    return allocate(n, a, CALLER);                                          \
  }                                                                         \
  void operator delete_(void* block) noexcept {                             \
    release(block);                                                         \
  }                                                                         \
  void operator delete_(void* block, size_t) noexcept {                     \
    release(block);                                                         \
  }                                                                         \
  void operator delete_(void* block, align_val_t) noexcept {                \
    release(block);                                                         \
  }                                                                         \
  void operator delete_(void* block, size_t, align_val_t) noexcept {        \
    release(block);                                                         \
  }

REPLACE(new, delete)
REPLACE(new[], delete[])
