#include "tools/cases/tessellation/shapes.hpp"

#include <cmath>
#include <numbers>

namespace glung::cases {

using harness::Random;
using std::numbers::pi;

void rotate(Contours& contours, std::size_t from, std::size_t to, double angle) {
  change_points(contours, [&](Position& p) {
    const double turned = p[from] * std::cos(angle) - p[to] * std::sin(angle);
    p[to] = p[from] * std::sin(angle) + p[to] * std::cos(angle);
    p[from] = turned;
  });
}

Contour on_grid(Random& random, int count, int size, double divisor) {
  Contour contour(count);
  for (Position& p : contour) {
    p = {random.integer(0, size) / divisor, random.integer(0, size) / divisor, 0};
  }
  return contour;
}

Contour ring(double x, double y, double radius, int count, int stride) {
  Contour contour;
  for (int k = 0; k < count; ++k) {
    const double angle = 2 * pi * k * stride / count;
    contour.push_back({x + radius * std::cos(angle), y + radius * std::sin(angle), 0});
  }
  return contour;
}

Contour star(Random& random, int count, double least_radius) {
  Contour contour = ring(0, 0, 1, count);
  for (Position& p : contour) {
    const double radius = random.real(least_radius, 1);
    p = {p[0] * radius, p[1] * radius, 0};
  }
  return contour;
}

Contour scribble(Random& random, int count) {
  Contour contour(count);
  for (Position& p : contour) p = {random.real(0, 1), random.real(0, 1), 0};
  return contour;
}

Contours sieve(int side) {
  Contours contours{{{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}}};
  const auto at = [&](int cell, double share) { return (cell + share) / side; };
  for (int row = 0; row < side; ++row) {
    for (int column = 0; column < side; ++column) {
      const auto [left, right] = std::pair(at(column, 0.25), at(column, 0.75));
      const auto [low, high] = std::pair(at(row, 0.25), at(row, 0.75));
      contours.push_back({{left, low, 0}, {left, high, 0}, {right, high, 0}, {right, low, 0}});
    }
  }
  return contours;
}

Contours tangle(Random& random) {
  const int count = random.integer(4, 50);
  const double noise = std::pow(10, -random.real(10, 17));
  Contours contours{scribble(random, count)};
  switch (random.integer(0, 4)) {
    case 0: return {on_grid(random, count, 9, 10)};
    case 1: return {ring(0, 0, 1, count, random.integer(2, count))};
    case 2: contours = {on_grid(random, count, random.integer(2, 6))}; break;
    case 3:  // nearly all on one line
      change_points(contours, [&](Position& p) { p[1] *= random.chance(0.9) ? noise : 1; });
      break;
    default:  // every other edge passes through nearly one point
      for (int k = 1; k < count; k += 2) {
        const Position& p = contours[0][k - 1];
        const double beyond = random.real(0.1, 1);
        contours[0][k] = {0.5 - (p[0] - 0.5) * beyond + noise * random.real(-1, 1),
                          0.5 - (p[1] - 0.5) * beyond, 0};
      }
  }
  rotate(contours, 0, 1, random.real(0, 2 * pi));
  return contours;
}

}  // namespace glung::cases
