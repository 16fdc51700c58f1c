// Memory that a NURBS object keeps from one shape to the next. A small shape needs dozens of short
// arrays, and malloc would take a tenth of its time.
#pragma once

#include <array>
#include <cstddef>
#include <new>
#include <vector>

#include "base/buffer.hpp"

namespace glung::nurbs {

// Each block comes from operator new by itself, so it may be given to any pool, or to none.
class Pool {
 public:
  // A program may have an object for each of its surfaces, so only a few of them keep anything.
  static constexpr int most_keepers = 8;
  static constexpr std::size_t most_bytes = 256 << 10;

  // While one lives, take() and give() on this thread use its pool. A callback may delete the pool
  // that was in use before, so that one is not taken up again.
  class Use {
   public:
    explicit Use(Pool& pool) { in_use() = &pool; }
    ~Use() { in_use() = nullptr; }
    Use(const Use&) = delete;
    Use& operator=(const Use&) = delete;
  };

  Pool();
  ~Pool();
  Pool(const Pool&) = delete;
  Pool& operator=(const Pool&) = delete;

  static void* take(std::size_t bytes);
  static void give(void* block, std::size_t bytes) noexcept;

 private:
  struct Spare {
    Spare* next;
  };

  static Pool*& in_use() {
    static constinit thread_local Pool* pool = nullptr;
    return pool;
  }

  std::array<Spare*, 16> spares_{};  // by the logarithm of their size
  std::size_t room_;                 // in bytes
};

template <class T>
struct PoolAllocator {
  using value_type = T;

  PoolAllocator() = default;
  template <class Other>
  explicit PoolAllocator(PoolAllocator<Other> /*other*/) {}

  static T* allocate(std::size_t count) {
    return static_cast<T*>(
        Pool::take(count <= ~std::size_t{} / sizeof(T) ? count * sizeof(T) : ~std::size_t{}));
  }
  static void deallocate(T* block, std::size_t count) { Pool::give(block, count * sizeof(T)); }
  // As in a Buffer, new numbers have no value.
  static void construct(T* place) { ::new (place) T; }
  friend bool operator==(PoolAllocator, PoolAllocator) = default;
};

template <class T>
using PooledVector = std::vector<T, PoolAllocator<T>>;

template <class T, std::size_t inline_capacity>
using PooledBuffer = Buffer<T, inline_capacity, PoolAllocator<T>>;

// The base of classes that `new` puts in the pool.
struct Pooled {
  // NOLINTNEXTLINE(misc-new-delete-overloads): its match is the sized one
  static void* operator new(std::size_t bytes) { return Pool::take(bytes); }
  static void operator delete(void* block, std::size_t bytes) { Pool::give(block, bytes); }
};

}  // namespace glung::nurbs
