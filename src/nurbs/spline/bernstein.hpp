// Sums over a Bézier net for several points at once. Each lane of V holds one point, and does the
// float operations that Mesa does, in its order.
#pragma once

#include <array>

#include "nurbs/spline/bezier.hpp"

namespace glung::nurbs {

// What a kernel is compiled for.
struct NetForm {
  int size;  // coordinates that are summed
  bool slopes;
  int order = 0;  // along both axes, or 0 for any: the usual ones are worth unrolling

  [[nodiscard]] constexpr int order_of(const Net& net, Axis axis) const {
    return order > 0 ? order : net.order[axis];
  }
  [[nodiscard]] constexpr std::size_t room() const { return order > 0 ? order : max_order; }
};

template <class V>
using Coordinates = std::array<V, 4>;

// The Bernstein polynomials at a parameter. Slopes lack a constant factor, which no direction
// depends on.
template <class V, NetForm form>
struct Basis {
  GLU_NG_INLINE void set(int order, Interval span, const V& parameter) {
    const V x = (parameter - span.low) / span.length();
    const V rest = 1 - x;
    values[0] = V{} + 1;
    slopes[0] = V{};
    for (int degree = 1; degree < order; ++degree) {
      if (form.slopes && degree == order - 1) {
        slopes[0] = -values[0];
        for (int i = 1; i < degree; ++i) slopes[i] = values[i - 1] - values[i];
        slopes[degree] = values[degree - 1];
      }
      values[degree] = x * values[degree - 1];
      for (int i = degree - 1; i > 0; --i) values[i] = x * values[i - 1] + rest * values[i];
      values[0] *= rest;
    }
  }

  // Copies one lane of another basis into all lanes of this.
  GLU_NG_INLINE void broadcast(const Basis& other, int order, std::size_t lane) {
    for (int i = 0; i < order; ++i) {
      values[i] = other.values[i][lane] - V{};
      if constexpr (form.slopes) slopes[i] = other.slopes[i][lane] - V{};
    }
  }

  std::array<V, form.room()> values, slopes;
};

template <class V>
struct Sample {
  Coordinates<V> value{};
  std::array<Coordinates<V>, 2> slopes{};
};

template <class V, NetForm form>
GLU_NG_INLINE Coordinates<V> curve_point(const Net& net, Interval span, const V& u) {
  const int order = form.order_of(net, along_u);
  Basis<V, form> basis;
  basis.set(order, span, u);
  Coordinates<V> point{};
  for (int i = 0; i < order; ++i) {
    for (int c = 0; c < form.size; ++c) point[c] += basis.values[i] * net.first[i][c];
  }
  return point;
}

// The curve along u at a given v. All the points in a row of a lattice share it.
template <class V, NetForm form>
class IsoCurve {
 public:
  // `basis` is that along v.
  GLU_NG_INLINE void set(const Net& net, const Basis<V, form>& basis) {
    order_ = form.order_of(net, along_u);
    const int v_order = form.order_of(net, along_v);
    for (int i = 0; i < order(); ++i) {
      // Starting from -0 lets the compiler drop the first addition. Mesa starts from +0, which
      // changes only the sign of a zero, and the sums in at() lose that sign.
      Coordinates<V> point{-V{}, -V{}, -V{}, -V{}};
      Coordinates<V> slope = point;
      for (int j = 0; j < v_order; ++j) {
        const Point& control = net.first[i * v_order + j];
        for (int c = 0; c < form.size; ++c) {
          point[c] += basis.values[j] * control[c];
          if constexpr (form.slopes) slope[c] += basis.slopes[j] * control[c];
        }
      }
      for (int c = 0; c < form.size; ++c) {
        points_[i][c] = point[c];
        if constexpr (form.slopes) slopes_[i][c] = slope[c];
      }
    }
  }

  GLU_NG_INLINE Sample<V> at(const Basis<V, form>& basis) const {
    Sample<V> sample;
    for (int i = 0; i < order(); ++i) {
      for (int c = 0; c < form.size; ++c) {
        sample.value[c] += basis.values[i] * points_[i][c];
        if constexpr (form.slopes) {
          sample.slopes[along_u][c] += basis.slopes[i] * points_[i][c];
          sample.slopes[along_v][c] += basis.values[i] * slopes_[i][c];
        }
      }
    }
    return sample;
  }

 private:
  GLU_NG_INLINE int order() const { return form.order > 0 ? form.order : order_; }

  int order_;
  std::array<Coordinates<V>, form.room()> points_, slopes_;
};

// The working arrays of a surface's sums. With room for any order they take over 10 KiB, which is
// too much for the stack.
template <class V, NetForm form>
struct Workspace {
  Basis<V, form> along_u, along_v, column;
  IsoCurve<V, form> curve;
};

}  // namespace glung::nurbs
