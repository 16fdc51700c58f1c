// Shapes on which a sweep can take quadratic time, each of about `count` vertices.
#pragma once

#include <cmath>
#include <map>
#include <numbers>
#include <string>

#include "tools/cases/tessellation/shapes.hpp"

namespace glung::test {

// Its area is 952.5 for each tooth, given a multiple of 100 teeth.
inline cases::Contour comb(int teeth) {
  cases::Contour contour{{1001, 0, 0}, {1001, 2.0 * teeth, 0}};
  for (int k = teeth - 1; k >= 0; --k) {
    const double tip = k % 100;
    const double y = 2.0 * k;
    contour.insert(contour.end(),
                   {{tip, y + 2, 0}, {tip, y + 1, 0}, {1000, y + 1, 0}, {1000, y, 0}});
  }
  return contour;
}

inline cases::Contour bar_chart(int bars) {
  harness::Random random(bars);
  cases::Contour contour{{0, 0, 0}, {1.0 * bars, 0, 0}};
  for (int k = bars; k > 0; --k) {
    const double height = random.real(1, bars);
    contour.insert(contour.end(), {{1.0 * k, height, 0}, {k - 1.0, height, 0}});
  }
  return contour;
}

inline cases::Contour spiral(int steps) {
  cases::Contour contour(2 * static_cast<std::size_t>(steps));
  for (int k = 0; k < steps; ++k) {
    const double angle = k * std::numbers::pi / 8;
    const auto at = [&](double radius) {
      return cases::Position{radius * std::cos(angle), radius * std::sin(angle), 0};
    };
    contour[k] = at(k + 24);
    contour[contour.size() - 1 - k] = at(k + 16);
  }
  return contour;
}

// Triangles that all meet at the origin.
inline cases::Contours daisy(int petals) {
  const cases::Contour rim = cases::ring(0, 0, 1, 2 * petals);
  cases::Contours contours;
  for (std::size_t k = 0; k < rim.size(); k += 2)
    contours.push_back({{0, 0, 0}, rim[k], rim[k + 1]});
  return contours;
}

// Rectangles of height 1 on one line, each `shift` further along than the last.
inline cases::Contours stacked_rectangles(int count, double width, double shift) {
  cases::Contours contours;
  for (int k = 0; k < count; ++k) {
    const double left = k * shift;
    contours.push_back({{left, 0, 0}, {left + width, 0, 0}, {left + width, 1, 0}, {left, 1, 0}});
  }
  return contours;
}

inline std::map<std::string, cases::Contours> large_shapes(int count) {
  harness::Random random(count);
  return {{"comb", {comb(count / 4)}},
          {"bar chart", {bar_chart(count / 2)}},
          {"spiral", {spiral(count / 2)}},
          {"holes", cases::sieve(static_cast<int>(std::sqrt(count / 4)))},
          {"spikes", {cases::star(random, count, 0.3)}},
          {"circle", {cases::ring(0, 0, 1, count)}},
          {"daisy", daisy(count / 3)}};
}

// Quarter turns are exact.
inline cases::Contours turned(cases::Contours contours, double quarters) {
  const double angle = quarters * std::numbers::pi / 2;
  const auto tidy = [&](double x) { return quarters == std::floor(quarters) ? std::round(x) : x; };
  const double cosine = tidy(std::cos(angle));
  const double sine = tidy(std::sin(angle));
  cases::change_points(contours, [&](cases::Position& p) {
    p = {p[0] * cosine - p[1] * sine, p[0] * sine + p[1] * cosine, 0};
  });
  return contours;
}

}  // namespace glung::test
