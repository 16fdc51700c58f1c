#include "nurbs/evaluator.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>

#include "base/simd.hpp"

// Each lane holds one point, and does the float operations that Mesa does, in its order.

namespace glung::nurbs {
namespace {

constexpr std::size_t max_lanes = 8;

template <class V>
constexpr std::size_t lanes_of = sizeof(V) / sizeof(float);

template <class V>
using Weights = std::array<V, max_order>;

template <class V>
using Coordinates = std::array<V, 4>;

// The Bernstein polynomials at x. Slopes lack a constant factor, which no direction depends on.
template <class V, bool with_slopes>
struct Basis {
  GLU_NG_INLINE Basis(int order, const V& x) {
    const V rest = 1 - x;
    values[0] = V{} + 1;
    if constexpr (with_slopes) slopes[0] = V{};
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

  Weights<V> values, slopes;
};

template <class V>
struct Sample {
  Coordinates<V> value{}, along_u{}, along_v{};
};

// `fixed_order` is both orders, or 0 for any: the usual ones are worth unrolling.
template <int size, bool with_slopes, int fixed_order, class V>
GLU_NG_INLINE Sample<V> sum(const Net& net, const V& x, const V& y) {
  const int u_order = fixed_order > 0 ? fixed_order : net.order[along_u];
  const int v_order = fixed_order > 0 ? fixed_order : net.order[along_v];
  const Basis<V, with_slopes> u(u_order, x);
  const Basis<V, with_slopes> v(v_order, y);
  Sample<V> sample;
  for (int i = 0; i < u_order; ++i) {
    Coordinates<V> row{}, row_slope{};
    for (int j = 0; j < v_order; ++j) {
#pragma GCC unroll 4
      for (int c = 0; c < size; ++c) {
        row[c] += v.values[j] * net.at(i, j)[c];
        if constexpr (with_slopes) row_slope[c] += v.slopes[j] * net.at(i, j)[c];
      }
    }
#pragma GCC unroll 4
    for (int c = 0; c < size; ++c) {
      sample.value[c] += u.values[i] * row[c];
      if constexpr (with_slopes) {
        sample.along_u[c] += u.slopes[i] * row[c];
        sample.along_v[c] += u.values[i] * row_slope[c];
      }
    }
  }
  return sample;
}

template <int size, bool with_slopes, class V>
GLU_NG_INLINE Sample<V> sample_net(const Net& net, const V& x, const V& y) {
  if (net.order[along_u] == 4 && net.order[along_v] == 4)
    return sum<size, with_slopes, 4>(net, x, y);
  return sum<size, with_slopes, 0>(net, x, y);
}

// Writes each lane's four coordinates to its own vertex.
template <class V, class Field>
GLU_NG_INLINE void scatter(const Coordinates<V>& values, Vertex* vertices, Field Vertex::*field) {
  using Four = simd::Vector<float, 4>;
  for (std::size_t first = 0; first < lanes_of<V>; first += 4) {
    std::array<Four, 4> in;
    for (std::size_t c = 0; c < 4; ++c)
      in[c] =
          Four{values[c][first], values[c][first + 1], values[c][first + 2], values[c][first + 3]};
    const Four low_xy = __builtin_shufflevector(in[0], in[1], 0, 4, 1, 5);
    const Four low_zw = __builtin_shufflevector(in[2], in[3], 0, 4, 1, 5);
    const Four high_xy = __builtin_shufflevector(in[0], in[1], 2, 6, 3, 7);
    const Four high_zw = __builtin_shufflevector(in[2], in[3], 2, 6, 3, 7);
    simd::store(&(vertices[first].*field), __builtin_shufflevector(low_xy, low_zw, 0, 1, 4, 5));
    simd::store(&(vertices[first + 1].*field), __builtin_shufflevector(low_xy, low_zw, 2, 3, 6, 7));
    simd::store(&(vertices[first + 2].*field),
                __builtin_shufflevector(high_xy, high_zw, 0, 1, 4, 5));
    simd::store(&(vertices[first + 3].*field),
                __builtin_shufflevector(high_xy, high_zw, 2, 3, 6, 7));
  }
}

// The quotient rule, less the division, which would not change the direction.
template <int size, class V>
GLU_NG_INLINE Coordinates<V> tangent(Coordinates<V> slope, const Coordinates<V>& value) {
  if constexpr (size == 4) {
    for (int c = 0; c < 3; ++c) slope[c] = slope[c] * value[3] - slope[3] * value[c];
  }
  return slope;
}

// A lane is all ones where the tangent is too short to have a direction: below Mesa's fixed bound,
// or no more than the rounding of a point far from the origin.
template <int size, class V>
GLU_NG_INLINE auto vanishes(const Coordinates<V>& tangent, const Coordinates<V>& value) {
  constexpr float tiny = 1e-6f;
  constexpr float rounding = 4 * std::numeric_limits<float>::epsilon();
  const auto is_noise = [&](int c) GLU_NG_INLINE_LAMBDA {
    const V noise = rounding * (size == 4 ? value[c] * value[3] : value[c]);
    return tangent[c] * tangent[c] <= noise * noise + tiny * tiny;
  };
  return is_noise(0) & is_noise(1) & is_noise(2);
}

template <class Mask>
GLU_NG_INLINE bool any(const Mask& mask) {
  std::uint64_t bits = 0;
  for (const auto word : std::bit_cast<std::array<std::uint64_t, sizeof mask / 8>>(mask))
    bits |= word;
  return bits != 0;
}

template <class V>
GLU_NG_INLINE V share_of(Interval span, const V& parameter) {
  return (parameter - span.low) / span.length();
}

// Points of one patch.
struct Batch {
  Net net;
  Box box;
  const float* u;
  const float* v;
  Vertex* vertices;
  std::size_t count;
};

// At a pole the tangent along one parameter is taken again, a little way off in the other.
template <int size, class V>
GLU_NG_INLINE void step_off_poles(const Batch& batch, const std::array<V, 2>& at,
                                  const Coordinates<V>& value,
                                  std::array<Coordinates<V>, 2>& tangents) {
  for (const Axis axis : axes) {
    const auto pole = vanishes<size>(tangents[axis], value);
    if (!any(pole)) continue;
    const Interval span = batch.box[other(axis)];
    const float nudge = 0.001f * span.length();
    std::array<V, 2> near = at;
    V& moved = near[other(axis)];
    moved = moved - nudge < span.low ? moved + nudge : moved - nudge;
    const Sample<V> sample = sum<size, true, 0>(batch.net, share_of(batch.box[along_u], near[0]),
                                                share_of(batch.box[along_v], near[1]));
    const auto retaken =
        tangent<size>(axis == along_u ? sample.along_u : sample.along_v, sample.value);
    for (int c = 0; c < 3; ++c) tangents[axis][c] = pole ? retaken[c] : tangents[axis][c];
  }
}

template <class V>
GLU_NG_INLINE Coordinates<V> unit_normal(const Coordinates<V>& a, const Coordinates<V>& b) {
  Coordinates<V> normal{a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2],
                        a[0] * b[1] - a[1] * b[0], V{}};
  V length = normal[0] * normal[0] + normal[1] * normal[1] + normal[2] * normal[2];
  for (std::size_t lane = 0; lane < lanes_of<V>; ++lane) length[lane] = std::sqrt(length[lane]);
  length = length > 0 ? length : V{} + 1;
  for (int c = 0; c < 3; ++c) normal[c] /= length;
  return normal;
}

template <int size, bool with_normals>
void evaluate_positions(const Batch& batch, bool surface) {
  simd::dispatch([batch, surface](auto registers) GLU_NG_INLINE_LAMBDA {
    constexpr std::size_t lanes = registers.bytes / sizeof(float);
    using V = simd::Vector<float, lanes>;
    for (std::size_t i = 0; i < batch.count; i += lanes) {
      const std::array<V, 2> at{simd::load<lanes>(batch.u + i), simd::load<lanes>(batch.v + i)};
      Sample<V> sample = sample_net<size, with_normals>(
          batch.net, share_of(batch.box[along_u], at[0]), share_of(batch.box[along_v], at[1]));
      if constexpr (with_normals) {
        std::array tangents{tangent<size>(sample.along_u, sample.value),
                            tangent<size>(sample.along_v, sample.value)};
        if (any(vanishes<size>(tangents[0], sample.value) |
                vanishes<size>(tangents[1], sample.value)))
          step_off_poles<size>(batch, at, sample.value, tangents);
        scatter(unit_normal(tangents[0], tangents[1]), batch.vertices + i, &Vertex::normal);
      }
      if constexpr (size == 4) {
        for (int c = 0; c < 3; ++c) sample.value[c] /= sample.value[3];
      }
      sample.value[3] = surface ? at[0] : V{} + 1;
      scatter(sample.value, batch.vertices + i, &Vertex::position);
      for (std::size_t lane = 0; lane < lanes; ++lane)
        simd::store(&batch.vertices[i + lane].position[4], Point{batch.v[i + lane]});
    }
  });
}

void evaluate_values(const Batch& batch, Point Vertex::*field) {
  simd::dispatch([batch, field](auto registers) GLU_NG_INLINE_LAMBDA {
    constexpr std::size_t lanes = registers.bytes / sizeof(float);
    for (std::size_t i = 0; i < batch.count; i += lanes) {
      const auto x = share_of(batch.box[along_u], simd::load<lanes>(batch.u + i));
      const auto y = share_of(batch.box[along_v], simd::load<lanes>(batch.v + i));
      scatter(sum<4, false, 0>(batch.net, x, y).value, batch.vertices + i, field);
    }
  });
}

}  // namespace

Evaluator::Evaluator(const Patches& patches, Normals normals) : patches_(patches) {
  for (std::size_t i = 0; i < maps_.size(); ++i) maps_[i] = patches.find(static_cast<Attribute>(i));
  derives_normals_ = normals == Normals::from_map_or_derivatives &&
                     map(Attribute::normal) == nullptr && map(Attribute::position) != nullptr;
}

void Evaluator::resize(std::size_t count) {
  if (count + max_lanes > capacity_) {
    const std::size_t capacity = std::max(count + max_lanes, 2 * capacity_);
    parameters_ = std::make_unique_for_overwrite<float[]>(2 * capacity);
    vertices_ = std::make_unique_for_overwrite<Vertex[]>(capacity);
    capacity_ = capacity;
  }
  count_ = count;
}

std::span<const Vertex> Evaluator::evaluate(PatchIndex patch) {
  Batch batch{{},    patches_.box(patch), &parameters_[0], &parameters_[capacity_], &vertices_[0],
              count_};
  // The last vector's spare lanes.
  std::fill_n(&parameters_[count_], max_lanes, batch.box[along_u].middle());
  std::fill_n(&parameters_[capacity_ + count_], max_lanes, batch.box[along_v].middle());

  constexpr std::array fields{&Vertex::texcoord, &Vertex::color, &Vertex::normal};
  for (std::size_t i = 0; i < fields.size(); ++i) {
    if (maps_[i] == nullptr) continue;
    batch.net = maps_[i]->net(patch);
    evaluate_values(batch, fields[i]);
  }
  if (const BezierMap* positions = map(Attribute::position)) {
    batch.net = positions->net(patch);
    const bool surface = !patches_.breaks(along_v).empty();
    if (positions->type.size == 4) {
      (derives_normals_ ? evaluate_positions<4, true> : evaluate_positions<4, false>)(batch,
                                                                                      surface);
    } else {
      (derives_normals_ ? evaluate_positions<3, true> : evaluate_positions<3, false>)(batch,
                                                                                      surface);
    }
  }
  return {vertices_.get(), count_};
}

std::span<const Vertex> Evaluator::at(PatchIndex patch, std::span<const Vec2f> points) {
  resize(points.size());
  for (std::size_t i = 0; i < points.size(); ++i) {
    parameters_[i] = points[i].x;
    parameters_[capacity_ + i] = points[i].y;
  }
  return evaluate(patch);
}

std::span<const Vertex> Evaluator::along_curve(std::size_t span, const Grid& samples) {
  resize(samples.cells() + 1);
  for (int i = 0; i <= samples.cells(); ++i) parameters_[i] = samples[i];
  std::fill_n(&parameters_[capacity_], count_, 0.0f);
  return evaluate({span, 0});
}

std::span<const Vertex> Evaluator::on_lines(PatchIndex patch, const Tile& tile, const Block& block,
                                            bool rows, Range lines) {
  const Grid& along = rows ? tile.columns : tile.rows;
  const Grid& across = rows ? tile.rows : tile.columns;
  const Range stations = rows ? block.columns : block.rows;
  const int first_line = (rows ? block.rows : block.columns).first;
  const std::size_t length = stations.cells() + 1;
  resize(length * (lines.cells() + 1));
  float* const varying = &parameters_[rows ? 0 : capacity_];
  float* const fixed = &parameters_[rows ? capacity_ : 0];
  for (int i = 0; i <= stations.cells(); ++i) varying[i] = along[stations.last - i];
  for (int line = 0; line <= lines.cells(); ++line) {
    if (line > 0) std::copy_n(varying, length, varying + line * length);
    std::fill_n(fixed + line * length, length, across[first_line + lines.first + line]);
  }
  return evaluate(patch);
}

}  // namespace glung::nurbs
