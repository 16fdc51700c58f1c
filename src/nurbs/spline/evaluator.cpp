#include "nurbs/spline/evaluator.hpp"

#include <cmath>
#include <cstdint>
#include <limits>
#include <new>
#include <utility>

#include "nurbs/spline/bernstein.hpp"

namespace glung::nurbs {

// Points of one patch: a list of them, or else the lattice of a block, or the columns of one on a
// curve. Each column of vertices is padded to whole vectors.
struct Evaluator::Batch {
  Batch(std::span<const Vec2f> list, const Grid* u, const Grid* v, Block part, std::size_t stride)
      : points(list), columns(u), rows(v), block(part), column_stride(stride) {}

  std::span<const Vec2f> points;
  const Grid *columns, *rows;
  Block block;
  std::size_t column_stride;
  // Set for each pass.
  Attribute attribute;
  bool divides;  // by the weight, if there is one
  Net net;
  Box box;
  Vertex* vertices;
  std::byte* workspaces;
};

namespace {

using Batch = Evaluator::Batch;
using simd::lanes_of;
using simd::max_lanes;

using LargestWorkspace = Workspace<simd::Vector<float, max_lanes>, NetForm{4, true}>;
constexpr std::size_t workspace_alignment = max_lanes * sizeof(float);

// The evaluator has two on the heap: one for all samples, and one for the samples beside poles.
template <class V, NetForm form>
GLU_NG_INLINE Workspace<V, form>& heap_workspace(const Batch& batch, std::size_t which) {
  const auto padding = -reinterpret_cast<std::uintptr_t>(batch.workspaces) % workspace_alignment;
  return *new (batch.workspaces + padding + which * sizeof(LargestWorkspace)) Workspace<V, form>;
}

std::size_t padded(std::size_t count) {
  return (count + max_lanes - 1) / max_lanes * max_lanes;
}

// Successive lines of a grid, from the given one on.
template <class V>
GLU_NG_INLINE V lines_from(const Grid& grid, int first) {
  static constexpr std::array<float, max_lanes> counting{0, 1, 2, 3, 4, 5, 6, 7};
  return grid.lines(simd::load<lanes_of<V>>(counting.data()) + static_cast<float>(first));
}

// The u and the v of successive points. Past the last, it is repeated.
template <class V>
GLU_NG_INLINE std::array<V, 2> points_from(std::span<const Vec2f> points, std::size_t first) {
  const auto point = [&](std::size_t lane) GLU_NG_INLINE_LAMBDA -> const Vec2f& {
    return points[std::min(first + lane, points.size() - 1)];
  };
  return [&]<std::size_t... lane>(std::index_sequence<lane...>) GLU_NG_INLINE_LAMBDA {
    return std::array{V{point(lane).x...}, V{point(lane).y...}};
  }
  (std::make_index_sequence<lanes_of<V>>());
}

// Writes each lane's four coordinates to its own vertex, at the attribute's place.
template <class V>
GLU_NG_INLINE void scatter(const Coordinates<V>& values, Vertex* vertices, Attribute attribute) {
  const auto [x, y, z, w] = values;
  simd::store_transposed(x, y, z, w, [&](std::size_t i) {
    return reinterpret_cast<std::byte*>(vertices + i) + sizeof(Point) * static_cast<int>(attribute);
  });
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
GLU_NG_INLINE auto vanishes(const Coordinates<V>& tangent, const Coordinates<V>& value,
                            float tiny = 1e-6f) {
  constexpr float rounding = 4 * std::numeric_limits<float>::epsilon();
  const auto is_noise = [&](int c) GLU_NG_INLINE_LAMBDA {
    const V noise = rounding * (size == 4 ? value[c] * value[3] : value[c]);
    return tangent[c] * tangent[c] <= noise * noise + tiny * tiny;
  };
  return is_noise(0) & is_noise(1) & is_noise(2);
}

// At a pole the tangent along one parameter is taken again, a little way off in the other.
// Where the last rows of a net coincide it has no direction there either, and both parameters move.
template <int size, class V>
GLU_NG_INLINE std::array<Coordinates<V>, 2> off_poles(const Batch& batch, std::array<V, 2> at,
                                                      const Coordinates<V>& value,
                                                      std::array<Coordinates<V>, 2> tangents) {
  constexpr NetForm form{size, true};
#pragma GCC unroll 1
  for (int attempt = 0; attempt < 4; ++attempt) {
    const Axis axis = axes[attempt % 2];
    const bool moves_both = attempt >= 2;
    const auto pole = vanishes<size>(tangents[axis], value, moves_both ? 0 : 1e-6f);
    if (!simd::any_lane(pole)) continue;
    std::array<V, 2> near = at;
    for (const Axis moved : axes) {
      if (moved == axis && !moves_both) continue;
      const float nudge = (moves_both ? 0.03f : 0.001f) * batch.box[moved].length();
      near[moved] =
          at[moved] - nudge < batch.box[moved].low ? at[moved] + nudge : at[moved] - nudge;
    }
    auto& work = heap_workspace<V, form>(batch, 1);
    work.along_u.set(batch.net.order[along_u], batch.box[along_u], near[along_u]);
    work.along_v.set(batch.net.order[along_v], batch.box[along_v], near[along_v]);
    work.curve.set(batch.net, work.along_v);
    const Sample<V> sample = work.curve.at(work.along_u);
    const auto retaken = tangent<size>(sample.slopes[axis], sample.value);
    for (int c = 0; c < 3; ++c) tangents[axis][c] = pole ? retaken[c] : tangents[axis][c];
  }
  return tangents;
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

// A position that is divided by its weight gets `fourth` in that place.
template <int size, class V>
GLU_NG_INLINE void store_values(const Batch& batch, Coordinates<V> value, const V& fourth,
                                Vertex* vertices) {
  if (batch.divides) {
    if constexpr (size == 4) {
      for (int c = 0; c < 3; ++c) value[c] /= value[3];
    }
    value[3] = fourth;
  }
  scatter(value, vertices, batch.attribute);
}

template <NetForm form, class V>
GLU_NG_INLINE void store_sample(const Batch& batch, const Sample<V>& sample,
                                const std::array<V, 2>& at, Vertex* vertices) {
  if constexpr (form.slopes) {
    std::array tangents{tangent<form.size>(sample.slopes[along_u], sample.value),
                        tangent<form.size>(sample.slopes[along_v], sample.value)};
    if (simd::any_lane(vanishes<form.size>(tangents[along_u], sample.value) |
                       vanishes<form.size>(tangents[along_v], sample.value))) [[unlikely]]
      tangents = off_poles<form.size>(batch, at, sample.value, tangents);
    scatter(unit_normal(tangents[along_u], tangents[along_v]), vertices, Attribute::normal);
  }
  store_values<form.size>(batch, sample.value, at[along_u], vertices);
  for (std::size_t lane = 0; lane < lanes_of<V>; ++lane)
    vertices[lane].position.back() = at[along_v][lane];
}

template <NetForm form>
void curve_kernel(const Batch& batch) {
  simd::dispatch([&batch](auto registers) GLU_NG_INLINE_LAMBDA {
    using V = simd::Vector<float, registers.bytes / sizeof(float)>;
    const Grid samples = *batch.columns;
    const Interval span = batch.box[along_u];
    const auto [first, last] = batch.block.columns;
    for (int i = first; i <= last; i += lanes_of<V>) {
      const V u = lines_from<V>(samples, i);
      store_values<form.size>(batch, curve_point<V, form>(batch.net, span, u), V{} + 1,
                              batch.vertices + (i - first));
    }
  });
}

// The lanes run along the list of points, or down the lattice's columns.
template <class V, NetForm form>
GLU_NG_INLINE void evaluate_surface(const Batch& batch) {
  Workspace<V, form>& work = heap_workspace<V, form>(batch, 0);
  constexpr int lanes = lanes_of<V>;
  const bool listed = !batch.points.empty();
  const auto [columns, rows] = batch.block;
  const int u_order = form.order_of(batch.net, along_u);
  for (int row = rows.first; row <= rows.last; row += lanes) {
    auto [u, v] = listed ? points_from<V>(batch.points, row)
                         : std::array{V{}, lines_from<V>(*batch.rows, row)};
    work.along_v.set(form.order_of(batch.net, along_v), batch.box[along_v], v);
    work.curve.set(batch.net, work.along_v);
    Vertex* vertices = batch.vertices + (row - rows.first);
    for (int column = columns.first; column <= columns.last; column += lanes) {
      // In a lattice, each lane of this basis serves a whole column.
      if (!listed) u = lines_from<V>(*batch.columns, column);
      work.along_u.set(u_order, batch.box[along_u], u);
      for (int i = 0; i < std::min(lanes, columns.last + 1 - column); ++i) {
        if (!listed) work.column.broadcast(work.along_u, u_order, i);
        store_sample<form>(batch, work.curve.at(listed ? work.along_u : work.column),
                           std::array{listed ? u : u[i] - V{}, v}, vertices);
        vertices += batch.column_stride;
      }
    }
  }
}

template <NetForm form>
void surface_kernel(const Batch& batch) {
  simd::dispatch([&batch](auto registers) GLU_NG_INLINE_LAMBDA {
    evaluate_surface<simd::Vector<float, registers.bytes / sizeof(float)>, form>(batch);
  });
}

template <int size>
auto kernel_of_size(const BezierMap& map, bool is_curve, bool with_normals) {
  const auto [u_order, v_order] = map.order;
  if (is_curve) {
    if (u_order == 2) return curve_kernel<NetForm{size, false, 2}>;
    if (u_order == 3) return curve_kernel<NetForm{size, false, 3}>;
    return u_order == 4 ? curve_kernel<NetForm{size, false, 4}>
                        : curve_kernel<NetForm{size, false}>;
  }
  if (u_order == 4 && v_order == 4) {
    return with_normals ? surface_kernel<NetForm{size, true, 4}>
                        : surface_kernel<NetForm{size, false, 4}>;
  }
  return with_normals ? surface_kernel<NetForm{size, true}> : surface_kernel<NetForm{size, false}>;
}

}  // namespace

Evaluator::Evaluator(const Patches& patches, std::span<const BezierMap> maps, Normals normals,
                     Weights weights)
    : patches_(patches), weights_(weights) {
  const bool is_curve = patches.breaks(along_v).empty();
  if (!is_curve) workspaces_.resize(2 * sizeof(LargestWorkspace) + workspace_alignment);
  const auto is_normal = [](const BezierMap& map) {
    return map.type.attribute == Attribute::normal;
  };
  if (normals == Normals::from_map_or_derivatives && std::ranges::none_of(maps, is_normal))
    normals = Normals::from_derivatives;
  for (const BezierMap& map : maps) {
    if (map.type.attribute == Attribute::none || attributes_.has(map.type.attribute) ||
        (normals == Normals::from_derivatives && is_normal(map)))
      continue;
    const bool derives_normals =
        normals == Normals::from_derivatives && map.type.attribute == Attribute::position;
    attributes_.add(map.type.attribute);
    if (derives_normals) attributes_.add(Attribute::normal);
    const auto choose = map.type.size == 4 ? kernel_of_size<4> : kernel_of_size<3>;
    passes_[pass_count_++] = {&map, choose(map, is_curve, derives_normals)};
  }
}

GLU_NG_INLINE const Vertex* Evaluator::evaluate(PatchIndex patch, Batch& batch,
                                                std::size_t vertices) {
  vertices_.reserve(vertices);
  batch.vertices = vertices_.data();
  batch.workspaces = workspaces_.data();
  batch.box = patches_.box(patch);
  for (const Pass& pass : std::span(passes_).first(pass_count_)) {
    batch.attribute = pass.map->type.attribute;
    batch.divides = batch.attribute == Attribute::position && weights_ == Weights::divided;
    batch.net = pass.map->net(patch);
    pass.kernel(batch);
  }
  return batch.vertices;
}

const Vertex* Evaluator::at(PatchIndex patch, std::span<const Vec2f> points) {
  Batch batch{points, nullptr, nullptr, {{0, 0}, {0, static_cast<int>(points.size()) - 1}}, 0};
  return evaluate(patch, batch, padded(points.size()));
}

Lattice Evaluator::on_lattice(PatchIndex patch, const Grid& columns, const Grid& rows,
                              GridRange some_columns, GridRange some_rows) {
  const std::size_t stride = padded(some_rows.cells() + 1);
  Batch batch{{}, &columns, &rows, {some_columns, some_rows}, stride};
  return {evaluate(patch, batch, stride * (some_columns.cells() + 1)),
          static_cast<std::ptrdiff_t>(stride)};
}

std::span<const Vertex> Evaluator::on_curve(std::size_t span, const Grid& samples,
                                            GridRange range) {
  Batch batch{{}, &samples, nullptr, {range, {}}, 0};
  return {evaluate({span, 0}, batch, padded(range.cells() + 1)),
          static_cast<std::size_t>(range.cells() + 1)};
}

}  // namespace glung::nurbs
