#pragma once

#include <algorithm>
#include <cassert>
#include <cstddef>
#include <cstring>
#include <memory>
#include <span>
#include <type_traits>

namespace glung {

// A growing array that never initialises its elements and holds the first few in itself, so that
// a new tessellator does a small polygon without a string of allocations.
template <class T, std::size_t inline_capacity>
class Buffer {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  Buffer() noexcept : data_(inline_) {}
  Buffer(const Buffer&) = delete;
  Buffer& operator=(const Buffer&) = delete;
  ~Buffer() = default;

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  T* data() { return data_; }
  T* begin() { return data_; }
  T* end() { return data_ + size_; }
  [[nodiscard]] const T* begin() const { return data_; }
  [[nodiscard]] const T* end() const { return data_ + size_; }
  T& back() { return (*this)[size_ - 1]; }

  T& operator[](std::size_t index) {
    assert(index < size_);
    return data_[index];
  }
  const T& operator[](std::size_t index) const {
    assert(index < size_);
    return data_[index];
  }

  void clear() { size_ = 0; }
  void pop_back() { --size_; }
  void push_back(T value) { *extend(1) = value; }
  [[nodiscard]] bool has_room() const { return size_ < capacity_; }
  void push_back_in_room(T value) { data_[size_++] = value; }

  void reserve(std::size_t capacity) {
    if (capacity > capacity_) [[unlikely]] {
      grow(capacity);
    }
  }

  void resize(std::size_t size) {
    reserve(size);
    size_ = size;
  }

  void assign(std::size_t size, T value) {
    clear();
    std::fill_n(extend(size), size, value);
  }

  // Appends `count` elements and returns the first of them.
  T* extend(std::size_t count) {
    resize(size_ + count);
    return end() - count;
  }

  // Empties the buffer and gives its memory back.
  void release() {
    heap_.reset();
    data_ = inline_;
    size_ = 0;
    capacity_ = inline_capacity;
  }

 private:
  [[gnu::noinline]] void grow(std::size_t capacity) {
    capacity = std::max(capacity, 2 * capacity_);
    auto larger = std::make_unique_for_overwrite<std::byte[]>(capacity * sizeof(T));
    std::memcpy(larger.get(), data_, size_ * sizeof(T));
    heap_ = std::move(larger);
    data_ = reinterpret_cast<T*>(heap_.get());
    capacity_ = capacity;
  }

  T* data_;
  std::size_t size_ = 0;
  std::size_t capacity_ = inline_capacity;
  std::unique_ptr<std::byte[]> heap_;
  union {
    T inline_[inline_capacity];
  };
};

}  // namespace glung
