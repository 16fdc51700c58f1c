#include "support/allocation.hpp"

#include <dlfcn.h>
#include <malloc.h>

#include <algorithm>
#include <cstdlib>
#include <new>
#include <optional>
#include <unordered_map>
#include <utility>

#include "support/libraries.hpp"

#ifdef SANITIZED
#define SYSTEM_ALLOCATE(alignment, size) memalign(alignment, size)
#define SYSTEM_FREE(block) std::free(block)
#else
extern "C" void* __libc_memalign(std::size_t alignment, std::size_t size);
extern "C" void __libc_free(void* block);
#define SYSTEM_ALLOCATE(alignment, size) __libc_memalign(alignment, size)
#define SYSTEM_FREE(block) __libc_free(block)
#endif

namespace glung::test {
namespace {

void* library_of(const void* address) {
  Dl_info info{};
  dladdr(address, &info);
  return info.dli_fbase;
}

struct Ledger {
  void* library = nullptr;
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

// Who called malloc last, and from where the library's operator new calls it.
thread_local const void* last_caller = nullptr;
thread_local const void* operator_new = nullptr;

thread_local std::optional<Ledger> ledger;
// Null while the ledger is being written, since that allocates too.
thread_local Ledger* open_ledger = nullptr;

void* allocate(std::size_t size, std::align_val_t alignment, const void* caller) {
  Ledger* const book = std::exchange(open_ledger, nullptr);
  const bool watched = book != nullptr && book->is_ours(caller);
  void* block = nullptr;
  if (watched && book->until_failure-- == 0) {
    book->failed = true;
  } else {
    block = SYSTEM_ALLOCATE(static_cast<std::size_t>(alignment), size);
  }
  if (watched && block != nullptr) {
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
  SYSTEM_FREE(block);
}

}  // namespace

AllocationWatch::AllocationWatch(long failing)
    : AllocationWatch(failing, reinterpret_cast<void*>(ours().gluNewQuadric),
                      [] { ours().gluDeleteQuadric(ours().gluNewQuadric()); }) {}

AllocationWatch::AllocationWatch(long failing, const void* in_library, void (*allocate_in_it)()) {
  allocate_in_it();
  operator_new = last_caller;

  ledger = Ledger();
  ledger->library = library_of(in_library);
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

using glung::test::allocate;
using glung::test::release;
using std::align_val_t;
using std::size_t;

#define CALLER __builtin_return_address(0)

#ifndef SANITIZED

// The library has an operator new of its own, which calls these. Its exceptions come from malloc
// too, but have a reserve to fall back on, so they are not counted.
extern "C" void* malloc(size_t size) noexcept {
  glung::test::last_caller = CALLER;
  return allocate(size, align_val_t{16}, CALLER == glung::test::operator_new ? CALLER : nullptr);
}
extern "C" void* aligned_alloc(size_t alignment, size_t size) noexcept {
  return allocate(size, align_val_t{alignment}, CALLER);
}
extern "C" void free(void* block) noexcept {
  release(block);
}

#else

// A sanitizer keeps malloc to itself, but then the library calls the program's operator new. Every
// form is replaced, since each has to see its own caller.
using std::nothrow_t;

static void* or_throw(void* block) {
  return block != nullptr ? block : throw std::bad_alloc();
}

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

#endif
