// Small vectors. Every sum runs left to right in the vector's own precision, as Mesa's do.
#pragma once

#include <algorithm>
#include <cmath>

namespace glung {

template <class T>
struct Vec2 {
  T x, y;

  friend constexpr bool operator==(const Vec2&, const Vec2&) = default;
  friend constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
  friend constexpr Vec2 operator*(Vec2 a, T k) { return {a.x * k, a.y * k}; }
};

template <class T>
struct Vec3 {
  T x, y, z;

  template <class U>
  constexpr Vec3<U> as() const {
    return {static_cast<U>(x), static_cast<U>(y), static_cast<U>(z)};
  }

  friend constexpr bool operator==(const Vec3&, const Vec3&) = default;
  friend constexpr Vec3 operator-(Vec3 a) { return {-a.x, -a.y, -a.z}; }
  friend constexpr Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
  friend constexpr Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
  friend constexpr Vec3 operator*(Vec3 a, T k) { return {a.x * k, a.y * k, a.z * k}; }
  friend constexpr Vec3 operator/(Vec3 a, T k) { return {a.x / k, a.y / k, a.z / k}; }
};

using Vec2f = Vec2<float>;
using Vec2d = Vec2<double>;
using Vec3f = Vec3<float>;
using Vec3d = Vec3<double>;

template <class T>
constexpr T dot(Vec3<T> a, Vec3<T> b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

template <class T>
constexpr Vec3<T> cross(Vec3<T> a, Vec3<T> b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

template <class T>
T length(Vec3<T> a) {
  return std::sqrt(dot(a, a));
}

// The size of the largest coordinate, which cannot overflow or underflow as the length can.
inline double magnitude(Vec3d a) {
  return std::max({std::abs(a.x), std::abs(a.y), std::abs(a.z)});
}

// A vector of no length is returned as it is.
template <class T>
Vec3<T> unit(Vec3<T> a) {
  const T size = length(a);
  return size == 0 ? a : a / size;
}

}  // namespace glung
