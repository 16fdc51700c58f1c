#include "delaunay/predicates.hpp"

#include <array>
#include <utility>

#include "base/buffer.hpp"

namespace glung::delaunay {
namespace {

// A number held exactly, as a sum of doubles that rise in size and share no bits.
class Exact {
 public:
  [[gnu::noinline]] void add(double value) {
    std::size_t kept = 0;
    for (const double part : parts_) {
      const double sum = value + part;
      const double taken = sum - value;
      const double lost = (value - (sum - taken)) + (part - taken);
      if (lost != 0) parts_[kept++] = lost;
      value = sum;
    }
    parts_.resize(kept);
    if (value != 0) parts_.push_back(value);
  }

  // `sign` is 1 or -1.
  [[gnu::noinline]] void add_product(const Exact& left, const Exact& right, double sign = 1) {
    for (const double a : left.parts_) {
      for (const double b : right.parts_) {
        const auto [a_high, a_low] = halves(a);
        const auto [b_high, b_low] = halves(b);
        add(sign * (a_low * b_low - (a * b - a_high * b_high - a_low * b_high - a_high * b_low)));
        add(sign * (a * b));
      }
    }
  }

  // It has the sign of the whole.
  [[nodiscard]] double largest_part() const { return parts_.empty() ? 0 : parts_.end()[-1]; }

 private:
  // Of 26 bits each, so that their products are exact.
  static std::pair<double, double> halves(double value) {
    const double spread = (0x1p27 + 1) * value;
    const double high = spread - (spread - value);
    return {high, value - high};
  }

  Buffer<double, 12> parts_;
};

struct ExactOffset {
  ExactOffset(Point from, Point to) {
    x.add(to.x());
    x.add(-from.x());
    y.add(to.y());
    y.add(-from.y());
  }

  Exact x, y;
};

void add_cross(Exact& sum, const ExactOffset& a, const ExactOffset& b) {
  sum.add_product(a.x, b.y);
  sum.add_product(a.y, b.x, -1);
}

}  // namespace

double exact_turn(Point a, Point b, Point c) {
  Exact area;
  add_cross(area, {a, b}, {a, c});
  return area.largest_part();
}

bool is_exactly_in_circle(Point a, Point b, Point c, Point point) {
  const std::array<ExactOffset, 3> corners{{{point, a}, {point, b}, {point, c}}};
  Exact sum;
  for (std::size_t i = 0; i < 3; ++i) {
    Exact square, area;
    square.add_product(corners[i].x, corners[i].x);
    square.add_product(corners[i].y, corners[i].y);
    add_cross(area, corners[(i + 1) % 3], corners[(i + 2) % 3]);
    sum.add_product(square, area);
  }
  return sum.largest_part() > 0;
}

}  // namespace glung::delaunay
