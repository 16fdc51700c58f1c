// Reads bytes as calls on one tessellator. Coordinates come from coarse grids, a few steps of
// rounding away from them, or raw bits, since those are where sweeps go wrong. The contours are
// also triangulated as gluxTriangulate does it, and put before the winding oracle.
#include <GL/glu.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <deque>
#include <span>
#include <unordered_set>

#include "tess/triangulated.hpp"

namespace {

using Position = std::array<double, 3>;

constexpr std::size_t max_vertices = 150;

void require(bool condition) {
  if (!condition) std::abort();
}

class Input {
 public:
  explicit Input(std::span<const std::uint8_t> bytes) : bytes_(bytes) {}

  [[nodiscard]] bool is_empty() const { return bytes_.empty(); }

  template <class T = std::uint8_t>
  T take() {
    T value{};
    const std::size_t size = std::min(sizeof value, bytes_.size());
    if (size > 0) std::memcpy(&value, bytes_.data(), size);
    bytes_ = bytes_.subspan(size);
    return value;
  }

 private:
  std::span<const std::uint8_t> bytes_;
};

struct Client {
  std::deque<Position> vertices;
  std::unordered_set<const void*> data;  // their addresses
  GLenum mode = 0;
  std::size_t run_length = 0;
  bool is_drawing = false;
} client;

void GLAPIENTRY begin(GLenum mode) {
  require(!client.is_drawing);
  client.is_drawing = true;
  client.mode = mode;
  client.run_length = 0;
}

bool is_vertex(const void* data) {
  return client.data.contains(data);
}

void GLAPIENTRY vertex(void* data) {
  require(client.is_drawing && is_vertex(data));
  ++client.run_length;
}

void GLAPIENTRY end() {
  // As in Mesa, rounding can leave an outline that goes out and back along one line.
  require(client.is_drawing && client.run_length >= (client.mode == GL_LINE_LOOP ? 2U : 3U));
  require(client.mode != GL_TRIANGLES || client.run_length % 3 == 0);
  client.is_drawing = false;
}

void GLAPIENTRY edge_flag(GLboolean /*flag*/) {
  require(client.is_drawing && client.mode == GL_TRIANGLES);
}

void GLAPIENTRY combine(double* at, void** sources, float* weights, void** made) {
  for (int k = 0; k < 4; ++k) require(is_vertex(sources[k]) && weights[k] >= 0);
  require(std::abs(weights[0] + weights[1] + weights[2] + weights[3] - 1) < 1e-6F);
  require(std::isfinite(at[0] + at[1] + at[2]));
  *made = &client.vertices.emplace_back(Position{at[0], at[1], at[2]});
  client.data.insert(*made);
}

// No polygon this small is too large.
void GLAPIENTRY error(GLenum code) {
  require(code != GLU_OUT_OF_MEMORY);
}

template <class Function>
void set(GLUtesselator* tess, GLenum which, Function* function) {
  gluTessCallback(tess, which, reinterpret_cast<_GLUfuncptr>(function));
}

Position read_position(Input& input, unsigned kind) {
  if (kind == 0) return {input.take<double>(), input.take<double>(), 0};
  if (kind == 1) return {input.take<float>(), input.take<float>(), input.take<float>()};
  const unsigned cell = input.take();
  const double x = cell & 15U;
  const double y = cell >> 4U;
  switch (kind) {
    case 2: return {x / 10, y / 10, 0};
    case 3: return {x * 0.6 - y * 0.8, x * 0.8 + y * 0.6, 0};
    case 4:
      return {x + input.take<std::int8_t>() * 1e-15, y + input.take<std::int8_t>() * 1e-15, 0};
    case 5: return {std::ldexp(x, 4 * input.take<std::int8_t>()), y, 0};
    default: return {x, y, 0};
  }
}

void take_step(GLUtesselator* tess, Input& input, unsigned step) {
  switch (step % 8) {
    case 0: return gluTessBeginPolygon(tess, nullptr);
    case 1: return gluTessEndContour(tess);
    case 2: return gluEndPolygon(tess);
    case 3:
      return gluTessProperty(tess, GLU_TESS_WINDING_RULE, GLU_TESS_WINDING_ODD + input.take() % 6);
    case 4: return gluTessProperty(tess, GLU_TESS_BOUNDARY_ONLY, input.take() % 2);
    case 5: return set(tess, GLU_TESS_EDGE_FLAG, input.take() % 2 == 0 ? nullptr : edge_flag);
    case 6: return set(tess, GLU_TESS_COMBINE, input.take() % 2 == 0 ? nullptr : combine);
    default: {
      const Position normal = read_position(input, input.take() % 8);
      gluTessNormal(tess, normal[2], normal[1], normal[0]);
    }
  }
}

// The general sweep may give up on a tangle, but a quick way must be right whenever it is taken.
void judge_triangulation(glung::cases::Contours contours, bool is_coarse, unsigned choice) {
  using namespace glung;
  std::erase(contours, cases::Contour{});
  if (contours.empty()) return;
  const GLenum rule = GLU_TESS_WINDING_ODD + choice % 5;
  const int dimensions = 2 + static_cast<int>(choice / 5 % 2);
  const Position normal{0, 0, choice / 10 % 2 == 0 ? 1.0 : -1.0};
  if (dimensions == 2) cases::change_points(contours, [](Position& p) { p[2] = 0; });
  triangulate::Triangulator triangulator;
  const auto result = test::triangulated(triangulator, contours, rule, normal, dimensions);
  if (result.method == triangulate::Method::general && !is_coarse) return;
  require(result.status == tess::Status::ok);
  cases::change_points(contours, [](Position& p) { p[2] = 0; });
  require(test::covers_rightly(contours, rule, normal, result.corners, result.crossings));
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  Input input({data, size});
  client = {};
  GLUtesselator* const tess = gluNewTess();
  set(tess, GLU_TESS_BEGIN, begin);
  set(tess, GLU_TESS_VERTEX, vertex);
  set(tess, GLU_TESS_END, end);
  set(tess, GLU_TESS_COMBINE, combine);
  set(tess, GLU_TESS_ERROR, error);
  glung::cases::Contours contours(1);
  bool is_coarse = true;
  for (std::size_t vertices = 0; !input.is_empty() && vertices < max_vertices;) {
    const unsigned step = input.take();
    if (step < 16) {
      take_step(tess, input, step);
      if (step % 8 == 1) contours.emplace_back();
      continue;
    }
    Position& position = client.vertices.emplace_back(read_position(input, step % 8));
    client.data.insert(&position);
    gluTessVertex(tess, position.data(), &position);
    contours.back().push_back(position);
    is_coarse &= step % 8 == 2 || step % 8 == 3 || step % 8 > 5;
    ++vertices;
  }
  gluEndPolygon(tess);
  gluDeleteTess(tess);
  require(!client.is_drawing);
  judge_triangulation(contours, is_coarse, size == 0 ? 0 : data[size - 1]);
  return 0;
}
