// Sums over a Bézier net for several points at once. Each lane of V holds one point, and does the
// float operations that Mesa does, in its order.
#pragma once

#include <array>

#include "base/simd.hpp"
#include "nurbs/bezier.hpp"

namespace glung::nurbs {

// What a kernel is compiled for. An order of 0 stands for any: the usual ones are worth unrolling.
struct NetForm {
  int size;  // coordinates that are summed
  bool slopes;
  int u_order = 0, v_order = 0;
};

template <class V>
using Coordinates = std::array<V, 4>;

// The Bernstein polynomials at a parameter. Slopes lack a constant factor, which no direction
// depends on.
template <class V, bool with_slopes>
struct Basis {
  GLU_NG_INLINE Basis(int order, Interval span, const V& parameter) {
    const V x = (parameter - span.low) / span.length();
    const V rest = 1 - x;
    values[0] = V{} + 1;
    slopes[0] = V{};
    for (int degree = 1; degree < order; ++degree) {
      if (with_slopes && degree == order - 1) {
        slopes[0] = -values[0];
        for (int i = 1; i < degree; ++i) slopes[i] = values[i - 1] - values[i];
        slopes[degree] = values[degree - 1];
      }
      values[degree] = x * values[degree - 1];
      for (int i = degree - 1; i > 0; --i) values[i] = x * values[i - 1] + rest * values[i];
      values[0] *= rest;
    }
  }

  std::array<V, max_order> values, slopes;
};

template <class V>
struct Sample {
  Coordinates<V> value{};
  std::array<Coordinates<V>, 2> slopes{};
};

// The curve along u at a given v. All the points in a row of a lattice share it.
template <class V, NetForm form>
class Section {
 public:
  GLU_NG_INLINE Section(const Net& net, const Box& box, const V& v)
      : order_(net.order[along_u]), span_(box[along_u]) {
    const int v_order = form.v_order > 0 ? form.v_order : net.order[along_v];
    const Basis<V, form.slopes> basis(v_order, box[along_v], v);
    for (int i = 0; i < order(); ++i) {
      Coordinates<V> point{}, slope{};
      for (int j = 0; j < v_order; ++j) {
        const Point& control = net.at(i, j);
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

  GLU_NG_INLINE Sample<V> at(const V& u) const {
    const Basis<V, form.slopes> basis(order(), span_, u);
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
  GLU_NG_INLINE int order() const { return form.u_order > 0 ? form.u_order : order_; }

  int order_;
  Interval span_;
  std::array<Coordinates<V>, (form.u_order > 0 ? form.u_order : max_order)> points_, slopes_;
};

}  // namespace glung::nurbs
