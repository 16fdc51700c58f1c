#include "nurbs/pool.hpp"

#include <atomic>
#include <bit>
#include <new>
#include <utility>

namespace glung::nurbs {
namespace {

#ifdef GLU_NG_CHECKED
constexpr std::size_t largest_block = 0;  // a sanitizer must see each block's true size and life
#else
constexpr std::size_t largest_block = 32 << 10;
#endif

constinit std::atomic<int> live_pools = 0;

// Blocks have 16 bytes, 32, 64 and so on.
std::size_t size_class(std::size_t bytes) {
  return std::bit_width((bytes - 1) | 15);
}

}  // namespace

Pool::Pool() : room_(live_pools++ < most_keepers ? most_bytes : 0) {}

Pool::~Pool() {
  // A callback that left by longjmp has not ended its Use.
  in_use() = nullptr;
  --live_pools;
  for (Spare* spare : spares_) {
    while (spare != nullptr) ::operator delete(std::exchange(spare, spare->next));
  }
}

void* Pool::take(std::size_t bytes) {
  if (bytes - 1 >= largest_block) return ::operator new(bytes);
  const std::size_t index = size_class(bytes), size = std::size_t{1} << index;
  Pool* const pool = in_use();
  if (pool == nullptr || pool->spares_[index] == nullptr) return ::operator new(size);
  pool->room_ += size;
  return std::exchange(pool->spares_[index], pool->spares_[index]->next);
}

void Pool::give(void* block, std::size_t bytes) noexcept {
  if (bytes - 1 >= largest_block) return ::operator delete(block);
  const std::size_t index = size_class(bytes), size = std::size_t{1} << index;
  Pool* const pool = in_use();
  if (pool == nullptr || pool->room_ < size) return ::operator delete(block);
  pool->room_ -= size;
  pool->spares_[index] = new (block) Spare{pool->spares_[index]};
}

}  // namespace glung::nurbs
