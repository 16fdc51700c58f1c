// The bytes by which the cache knows a shape.
#pragma once

#include <array>
#include <cstring>
#include <string_view>

namespace glung::pipeline {

using Key = std::string_view;

template <std::size_t size>
struct KeyBytes : std::array<char, size> {
  operator Key() const { return {this->data(), size}; }
};

// Starts a key, to tell one type of shape from another.
template <class Shape>
inline const void* const kind_of = &kind_of<Shape>;

// The values must have no padding.
template <class... Values>
auto key_of(const Values&... values) {
  KeyBytes<(sizeof values + ...)> key;
  char* next = key.data();
  ((std::memcpy(next, &values, sizeof values), next += sizeof values), ...);
  return key;
}

}  // namespace glung::pipeline
