#include "matrix/points.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <limits>

#include "matrix/matrix.hpp"

namespace glung::matrix {
namespace {

constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

// A point to a lane.
template <class R>
struct Batch {
  static constexpr std::size_t size = R::bytes / sizeof(double);
  using Lanes = simd::Vector<double, size>;

  Lanes x, y, z;

  GLU_NG_INLINE static Batch load(const double* p) {
    if constexpr (size == 2) {
      return {Lanes{p[0], p[3]}, Lanes{p[1], p[4]}, Lanes{p[2], p[5]}};
    } else {
      // Halves come straight from memory, so that no shuffle has to cross between them.
      const auto halves = [p](int i) GLU_NG_INLINE_LAMBDA {
        return __builtin_shufflevector(simd::load<2>(p + i), simd::load<2>(p + i + 6), 0, 1, 2, 3);
      };
      const Lanes xy = halves(0), zx = halves(2), yz = halves(4);
      return {__builtin_shufflevector(xy, zx, 0, 5, 2, 7),
              __builtin_shufflevector(xy, yz, 1, 4, 3, 6),
              __builtin_shufflevector(zx, yz, 0, 5, 2, 7)};
    }
  }

  GLU_NG_INLINE void store(double* p) const {
#pragma GCC unroll 2
    for (std::size_t i = 0; i < size; i += 2, p += 6) {
      simd::store(p, Double2{x[i], y[i]});
      simd::store(p + 2, Double2{z[i], x[i + 1]});
      simd::store(p + 4, Double2{y[i + 1], z[i + 1]});
    }
  }
};

// One row of a matrix times points whose w is given.
template <class Points, class W>
GLU_NG_INLINE auto row_times(const Matrix4d& m, int row, const Points& p, const W& w) {
  return m(row, 0) * p.x + m(row, 1) * p.y + m(row, 2) * p.z + m(row, 3) * w;
}

template <class Points, class W>
GLU_NG_INLINE Points times(const Matrix4d& m, const Points& p, const W& w) {
  return {row_times(m, 0, p, w), row_times(m, 1, p, w), row_times(m, 2, p, w)};
}

// map(points) changes a batch, and returns the w that it divided them by. Of the first `count`
// points, those whose w was zero become NaNs. Returns their number.
template <class R, class Map>
GLU_NG_INLINE std::size_t map_batch(double* to, const double* from, std::size_t count, Map& map) {
  auto points = Batch<R>::load(from);
  const auto failed = map(points) == 0;
  points.store(to);
  if (!simd::any_lane(failed)) [[likely]] {
    return 0;
  }
  std::size_t failures = 0;
  for (std::size_t i = 0; i < count; ++i) {
    if (failed[i] == 0) continue;
    std::fill_n(to + 3 * i, 3, not_a_number);
    ++failures;
  }
  return failures;
}

// Returns the number of points that could be mapped.
template <class R, class Map>
GLU_NG_INLINE std::size_t map_points(std::span<double> out, std::span<const double> in, Map map) {
  constexpr std::size_t size = Batch<R>::size;
  std::size_t failures = 0;
  std::size_t done = 0;
  for (; done + 3 * size <= in.size(); done += 3 * size) {
    failures += map_batch<R>(&out[done], &in[done], size, map);
  }
  if (const auto rest = in.subspan(done); !rest.empty()) {
    std::array<double, 3 * size> padded = {};
    std::ranges::copy(rest, padded.begin());
    failures += map_batch<R>(padded.data(), padded.data(), rest.size() / 3, map);
    std::copy_n(padded.begin(), rest.size(), &out[done]);
  }
  return in.size() / 3 - failures;
}

struct Window {
  double x, y, width, height;

  explicit Window(ViewportView v) : x(v[0]), y(v[1]), width(v[2]), height(v[3]) {}
};

constexpr auto project_kernel = []<class R>(R, std::span<double> out, std::span<const double> in,
                                            const Mapping* mapping) GLU_NG_INLINE_LAMBDA {
  const auto modelview = Matrix4d::from(mapping->modelview.data());
  const auto projection = Matrix4d::from(mapping->projection.data());
  const Window window(mapping->viewport);
  return map_points<R>(out, in, [&](Batch<R>& p) GLU_NG_INLINE_LAMBDA {
    const auto eye = times(modelview, p, 1.0);
    const auto eye_w = row_times(modelview, 3, p, 1.0);
    const auto clip = times(projection, eye, eye_w);
    const auto w = row_times(projection, 3, eye, eye_w);
    p = {(clip.x / w * 0.5 + 0.5) * window.width + window.x,
         (clip.y / w * 0.5 + 0.5) * window.height + window.y, clip.z / w * 0.5 + 0.5};
    return w;
  });
};

constexpr auto unproject_kernel = []<class R>(R, std::span<double> out, std::span<const double> in,
                                              const Mapping* mapping) GLU_NG_INLINE_LAMBDA {
  Columns<R> columns;
  if (!invert(product(columns_of<R>(mapping->projection), mapping->modelview), columns)) {
    std::ranges::fill(out, not_a_number);
    return std::size_t{0};
  }
  const auto inverse = std::bit_cast<Matrix4d>(columns);
  const Window window(mapping->viewport);
  return map_points<R>(out, in, [&](Batch<R>& p) GLU_NG_INLINE_LAMBDA {
    const Batch<R> device = {(p.x - window.x) / window.width * 2 - 1,
                             (p.y - window.y) / window.height * 2 - 1, p.z * 2 - 1};
    const auto object = times(inverse, device, 1.0);
    const auto w = row_times(inverse, 3, device, 1.0);
    p = {object.x / w, object.y / w, object.z / w};
    return w;
  });
};

}  // namespace

std::size_t project_points(std::span<double> window, std::span<const double> object,
                           const Mapping& mapping) {
  return simd::dispatch(project_kernel, window, object, &mapping);
}

std::size_t unproject_points(std::span<double> object, std::span<const double> window,
                             const Mapping& mapping) {
  return simd::dispatch(unproject_kernel, object, window, &mapping);
}

}  // namespace glung::matrix
