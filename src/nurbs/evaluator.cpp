#include "nurbs/evaluator.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>

#include "nurbs/bernstein.hpp"

namespace glung::nurbs {
namespace {

constexpr std::size_t max_lanes = 8;

template <class V>
constexpr std::size_t lanes_of = sizeof(V) / sizeof(float);

// Columns of points on one patch. All have the same v values; each point has its own u.
struct Batch {
  Net net;
  Box box;
  const float* u;
  const float* v;
  Vertex* vertices;
  std::size_t length, stride, columns;
  bool on_surface;
};

// Writes each lane's four coordinates to its own vertex.
template <class V, class Field>
GLU_NG_INLINE void scatter(const Coordinates<V>& values, Vertex* vertices, Field Vertex::*field) {
  const auto [x, y, z, w] = values;
  if constexpr (lanes_of<V> == 4) {
    const auto put = [&](std::size_t first, const V& xy, const V& zw) GLU_NG_INLINE_LAMBDA {
      simd::store(&(vertices[first].*field), __builtin_shufflevector(xy, zw, 0, 1, 4, 5));
      simd::store(&(vertices[first + 1].*field), __builtin_shufflevector(xy, zw, 2, 3, 6, 7));
    };
    put(0, __builtin_shufflevector(x, y, 0, 4, 1, 5), __builtin_shufflevector(z, w, 0, 4, 1, 5));
    put(2, __builtin_shufflevector(x, y, 2, 6, 3, 7), __builtin_shufflevector(z, w, 2, 6, 3, 7));
  } else {
    // The same in both halves of the registers.
    const auto put_halves = [&](std::size_t first, const V& two) GLU_NG_INLINE_LAMBDA {
      simd::store(&(vertices[first].*field), __builtin_shufflevector(two, two, 0, 1, 2, 3));
      simd::store(&(vertices[first + 4].*field), __builtin_shufflevector(two, two, 4, 5, 6, 7));
    };
    const auto put = [&](std::size_t first, const V& xy, const V& zw) GLU_NG_INLINE_LAMBDA {
      put_halves(first, __builtin_shufflevector(xy, zw, 0, 1, 8, 9, 4, 5, 12, 13));
      put_halves(first + 1, __builtin_shufflevector(xy, zw, 2, 3, 10, 11, 6, 7, 14, 15));
    };
    put(0, __builtin_shufflevector(x, y, 0, 8, 1, 9, 4, 12, 5, 13),
        __builtin_shufflevector(z, w, 0, 8, 1, 9, 4, 12, 5, 13));
    put(2, __builtin_shufflevector(x, y, 2, 10, 3, 11, 6, 14, 7, 15),
        __builtin_shufflevector(z, w, 2, 10, 3, 11, 6, 14, 7, 15));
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

// At a pole the tangent along one parameter is taken again, a little way off in the other.
template <int size, class V>
GLU_NG_INLINE void step_off_poles(const Batch& batch, const std::array<V, 2>& at,
                                  const Coordinates<V>& value,
                                  std::array<Coordinates<V>, 2>& tangents) {
  const auto retake = [&](Axis axis) GLU_NG_INLINE_LAMBDA {
    const auto pole = vanishes<size>(tangents[axis], value);
    if (!any(pole)) [[likely]]
      return;
    const Interval span = batch.box[other(axis)];
    const float nudge = 0.001f * span.length();
    std::array<V, 2> near = at;
    V& moved = near[other(axis)];
    moved = moved - nudge < span.low ? moved + nudge : moved - nudge;
    const Sample<V> sample =
        Section<V, NetForm{size, true}>(batch.net, batch.box, near[along_v]).at(near[along_u]);
    const auto retaken = tangent<size>(sample.slopes[axis], sample.value);
    for (int c = 0; c < 3; ++c) tangents[axis][c] = pole ? retaken[c] : tangents[axis][c];
  };
  retake(along_u);
  retake(along_v);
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

// Calls finish(sample, parameters, vertices) for each vector of points.
template <NetForm form, class Finish>
void for_each_sample(const Batch& batch, Finish finish) {
  simd::dispatch([&batch, finish](auto registers) GLU_NG_INLINE_LAMBDA {
    constexpr std::size_t lanes = registers.bytes / sizeof(float);
    using V = simd::Vector<float, lanes>;
    for (std::size_t first = 0; first < batch.length; first += lanes) {
      const V v = simd::load<lanes>(batch.v + first);
      const Section<V, form> section(batch.net, batch.box, v);
      for (std::size_t column = 0; column < batch.columns; ++column) {
        const std::size_t i = column * batch.stride + first;
        const V u = simd::load<lanes>(batch.u + i);
        finish(section.at(u), std::array<V, 2>{u, v}, batch.vertices + i);
      }
    }
  });
}

void evaluate_values(const Batch& batch, Point Vertex::*field) {
  for_each_sample<NetForm{4, false}>(
      batch, [field](const auto& sample, const auto& /*at*/, Vertex* vertices)
                 GLU_NG_INLINE_LAMBDA { scatter(sample.value, vertices, field); });
}

template <NetForm form>
void evaluate_positions(const Batch& batch) {
  constexpr int size = form.size;
  for_each_sample<form>(batch, [&batch]<class V>(Sample<V> sample, const std::array<V, 2>& at,
                                                 Vertex* vertices) GLU_NG_INLINE_LAMBDA {
    if constexpr (form.slopes) {
      std::array tangents{tangent<size>(sample.slopes[along_u], sample.value),
                          tangent<size>(sample.slopes[along_v], sample.value)};
      step_off_poles<size>(batch, at, sample.value, tangents);
      scatter(unit_normal(tangents[along_u], tangents[along_v]), vertices, &Vertex::normal);
    }
    if constexpr (size == 4) {
      for (int c = 0; c < 3; ++c) sample.value[c] /= sample.value[3];
    }
    sample.value[3] = batch.on_surface ? at[along_u] : V{} + 1;
    scatter(sample.value, vertices, &Vertex::position);
    for (std::size_t lane = 0; lane < lanes_of<V>; ++lane)
      simd::store(&vertices[lane].position[4], simd::Vector<float, 4>{at[along_v][lane]});
  });
}

template <int size>
void evaluate_positions_of_size(const Batch& batch, bool normals) {
  const auto [u_order, v_order] = batch.net.order;
  if (normals && u_order == 4 && v_order == 4)
    return evaluate_positions<NetForm{size, true, 4, 4}>(batch);
  if (normals) return evaluate_positions<NetForm{size, true}>(batch);
  if (u_order == 4 && v_order == 1) return evaluate_positions<NetForm{size, false, 4, 1}>(batch);
  if (v_order == 1) return evaluate_positions<NetForm{size, false, 0, 1}>(batch);
  evaluate_positions<NetForm{size, false}>(batch);
}

}  // namespace

Evaluator::Evaluator(const Patches& patches, Normals normals) : patches_(patches) {
  for (std::size_t i = 0; i < maps_.size(); ++i) maps_[i] = patches.find(static_cast<Attribute>(i));
  derives_normals_ = normals == Normals::from_map_or_derivatives &&
                     map(Attribute::normal) == nullptr && map(Attribute::position) != nullptr;
}

void Evaluator::resize(std::size_t length, std::size_t columns) {
  length_ = length;
  stride_ = (length + max_lanes - 1) / max_lanes * max_lanes;
  columns_ = columns;
  if (stride_ * columns <= capacity_) return;
  const std::size_t capacity = std::max(stride_ * columns, 2 * capacity_);
  auto parameters = std::make_unique_for_overwrite<float[]>(2 * capacity);
  large_vertices_ = std::make_unique_for_overwrite<Vertex[]>(capacity);
  large_parameters_ = std::move(parameters);
  capacity_ = capacity;
  vertices_ = large_vertices_.get();
  u_ = large_parameters_.get();
  v_ = u_ + capacity;
}

std::span<const Vertex> Evaluator::evaluate(PatchIndex patch) {
  Batch batch{{},
              patches_.box(patch),
              u_,
              v_,
              vertices_,
              length_,
              stride_,
              columns_,
              !patches_.breaks(along_v).empty()};
  constexpr std::array fields{&Vertex::texcoord, &Vertex::color, &Vertex::normal};
  for (std::size_t i = 0; i < fields.size(); ++i) {
    if (maps_[i] == nullptr) continue;
    batch.net = maps_[i]->net(patch);
    evaluate_values(batch, fields[i]);
  }
  if (const BezierMap* positions = map(Attribute::position)) {
    batch.net = positions->net(patch);
    if (positions->type.size == 4) {
      evaluate_positions_of_size<4>(batch, derives_normals_);
    } else {
      evaluate_positions_of_size<3>(batch, derives_normals_);
    }
  }
  return {vertices_, (columns_ - 1) * stride_ + length_};
}

// In these three, the spare lanes of a column's last vector are filled too.

std::span<const Vertex> Evaluator::at(PatchIndex patch, std::span<const Vec2f> points) {
  resize(points.size(), 1);
  for (std::size_t i = 0; i < stride_; ++i) {
    const Vec2f point = points[std::min(i, points.size() - 1)];
    u_[i] = point.x;
    v_[i] = point.y;
  }
  return evaluate(patch);
}

std::span<const Vertex> Evaluator::along_curve(std::size_t span, const Grid& samples) {
  resize(samples.cells() + 1, 1);
  samples.fill({u_, stride_}, 0);
  std::fill_n(v_, stride_, 0.0f);
  return evaluate({span, 0});
}

Lattice Evaluator::on_lattice(PatchIndex patch, const Tile& tile, const Block& block) {
  resize(block.rows.cells() + 1, block.columns.cells() + 1);
  tile.rows.fill({v_, stride_}, block.rows.first);
  for (int i = 0; i <= block.columns.cells(); ++i)
    std::fill_n(u_ + i * stride_, stride_, tile.columns[block.columns.first + i]);
  return {evaluate(patch), stride_};
}

}  // namespace glung::nurbs
