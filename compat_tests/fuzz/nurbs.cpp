// Any sequence of NURBS calls, in tessellator mode. Primitives must be whole, and no triangle may
// be clockwise by more than rounding.
#include <GL/glu.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <span>
#include <vector>

namespace {

// Gives zeros once it is used up.
class Input {
 public:
  explicit Input(std::span<const std::uint8_t> bytes) : bytes_(bytes) {}

  [[nodiscard]] bool empty() const { return bytes_.empty(); }

  int below(int limit) {
    if (empty()) return 0;
    const int value = bytes_.front();
    bytes_ = bytes_.subspan(1);
    return value % limit;
  }

  // Mostly sixteenths, which meet each other exactly; some a few bits off, and some any float.
  float real() {
    const int code = below(256);
    const float round = static_cast<float>(code % 24 - 4) / 16;
    if (code < 192) return round;
    if (code < 250)
      return round + std::ldexp(static_cast<float>(below(256) - 128), -(code % 20) - 8);
    std::uint32_t bits = 0;
    for (int i = 0; i < 4; ++i) bits = bits << 8 | below(256);
    return std::bit_cast<float>(bits);
  }

  std::vector<float> reals(int count) {
    std::vector<float> values(std::max(count, 1));
    for (float& value : values) value = real();
    return values;
  }

 private:
  std::span<const std::uint8_t> bytes_;
};

struct Basis {
  explicit Basis(Input& input)
      : order(input.below(16) == 15 ? input.below(26) : 2 + input.below(3)),
        points(order + input.below(4)),
        knots(std::max(count(), 1), 1) {
    const int style = input.below(8);
    std::fill_n(knots.begin(), points, 0.0F);
    for (int i = style < 6 ? order : 0; i < (style < 6 ? points : count()); ++i)
      knots[i] = input.real();
    if (style < 7)
      std::ranges::sort(knots, {}, [](float knot) { return std::isnan(knot) ? 0 : knot; });
  }

  [[nodiscard]] int count() const { return points + order; }

  int order, points;
  std::vector<float> knots;
};

// Thrown through the library, to keep each run short.
struct Enough {};

struct Checker {
  GLenum primitive = GL_POINTS;
  std::vector<std::array<double, 2>> corners;
  int vertices = 0;
};

void require(bool condition) {
  if (!condition) std::abort();
}

void GLAPIENTRY begin(GLenum primitive, void* data) {
  auto* const checker = static_cast<Checker*>(data);
  require(checker->primitive == GL_POINTS);
  checker->primitive = primitive;
  checker->corners.clear();
}

void GLAPIENTRY vertex(float* values, void* data) {
  auto* const checker = static_cast<Checker*>(data);
  require(checker->primitive != GL_POINTS);
  // A line strip may be a curve's, which has no parameters after its vertices.
  if (checker->primitive != GL_LINE_STRIP) {
    require(std::isfinite(values[3]) && std::isfinite(values[4]));
    checker->corners.push_back({values[3], values[4]});
  }
  if (++checker->vertices > 5000) throw Enough{};
}

void GLAPIENTRY end(void* data) {
  auto* const checker = static_cast<Checker*>(data);
  const auto& corners = checker->corners;
  for (std::size_t i = 2; i < corners.size(); ++i) {
    const bool fan = checker->primitive == GL_TRIANGLE_FAN;
    const auto [ax, ay] = corners[fan ? 0 : i - 2 + i % 2];
    const auto [bx, by] = corners[fan ? i - 1 : i - 1 - i % 2];
    const auto [cx, cy] = corners[i];
    const double rounding = 1e-5 * std::max({std::abs(ax), std::abs(bx), std::abs(cx), 1.0}) *
                            std::max({std::abs(ay), std::abs(by), std::abs(cy), 1.0});
    require((bx - ax) * (cy - ay) - (by - ay) * (cx - ax) >= -rounding);
  }
  checker->primitive = GL_POINTS;
}

void GLAPIENTRY ignore(float* /*values*/) {}

void set_property(Input& input, GLUnurbs* nurbs) {
  const GLenum name = GLU_CULLING + input.below(7);
  constexpr std::array methods{GLU_PATH_LENGTH, GLU_PARAMETRIC_ERROR, GLU_DOMAIN_DISTANCE,
                               GLU_OBJECT_PATH_LENGTH, GLU_OBJECT_PARAMETRIC_ERROR};
  constexpr std::array displays{GLU_FILL, GLU_OUTLINE_POLYGON, GLU_OUTLINE_PATCH};
  const float value = name == GLU_SAMPLING_METHOD ? static_cast<float>(methods[input.below(5)])
                      : name == GLU_DISPLAY_MODE  ? static_cast<float>(displays[input.below(3)])
                      : name >= GLU_U_STEP        ? 16 * input.real()
                                                  : input.real();
  gluNurbsProperty(nurbs, name, value);
}

// Any map's type, and more often than not a vertex map's.
GLenum map_type(Input& input, GLenum first) {
  const int choice = input.below(32);
  return choice < 21 ? first + 7 + choice % 2 : first + (choice - 21);
}

void add_curve(Input& input, GLUnurbs* nurbs, GLenum type, bool closed) {
  Basis u(input);
  std::vector<float> points = input.reals(4 * u.points);
  if (closed && u.points > 1) std::copy_n(points.begin(), 4, points.end() - 4);
  gluNurbsCurve(nurbs, u.count(), u.knots.data(), 4, points.data(), u.order, type);
}

void add_surface(Input& input, GLUnurbs* nurbs) {
  const GLenum type = map_type(input, GL_MAP2_COLOR_4);
  Basis u(input);
  Basis v(input);
  // Overlapping strides make a net of few bytes.
  std::vector<float> points = input.reals(u.points + 2 * v.points + 4);
  gluNurbsSurface(nurbs, u.count(), u.knots.data(), v.count(), v.knots.data(), 1, 2, points.data(),
                  u.order, v.order, type);
}

void add_trim_curve(Input& input, GLUnurbs* nurbs) {
  const int size = input.below(8) == 7 ? 3 : 2;
  const GLenum type = size == 2 ? GLU_MAP1_TRIM_2 : GLU_MAP1_TRIM_3;
  if (input.below(4) == 3) return add_curve(input, nurbs, type, true);
  const int count = input.below(24);
  gluPwlCurve(nurbs, count, input.reals(size * count).data(), size, type);
}

void make_call(Input& input, GLUnurbs* nurbs) {
  constexpr std::array brackets{gluBeginSurface, gluEndSurface, gluBeginCurve,
                                gluEndCurve,     gluBeginTrim,  gluEndTrim};
  constexpr std::array<GLint, 4> viewport{0, 0, 3, 2};
  switch (const int choice = input.below(13)) {
    case 6: return set_property(input, nurbs);
    case 7: return add_surface(input, nurbs);
    case 8: return add_curve(input, nurbs, map_type(input, GL_MAP1_COLOR_4), false);
    case 9: return add_trim_curve(input, nurbs);
    case 10: {
      const std::vector<float> matrices = input.reals(32);
      return gluLoadSamplingMatrices(nurbs, &matrices[0], &matrices[16], viewport.data());
    }
    case 11:
    case 12:
      gluBeginTrim(nurbs);
      add_trim_curve(input, nurbs);
      return gluEndTrim(nurbs);
    default: brackets[choice](nurbs);
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  GLUnurbs* const nurbs = gluNewNurbsRenderer();
  Checker checker;
  gluNurbsProperty(nurbs, GLU_NURBS_MODE, GLU_NURBS_TESSELLATOR);
  gluNurbsProperty(nurbs, GLU_AUTO_LOAD_MATRIX, GL_FALSE);
  gluNurbsProperty(nurbs, GLU_SAMPLING_TOLERANCE, 1);
  gluNurbsCallbackData(nurbs, &checker);
  gluNurbsCallback(nurbs, GLU_NURBS_BEGIN_DATA, reinterpret_cast<_GLUfuncptr>(begin));
  gluNurbsCallback(nurbs, GLU_NURBS_VERTEX_DATA, reinterpret_cast<_GLUfuncptr>(vertex));
  gluNurbsCallback(nurbs, GLU_NURBS_END_DATA, reinterpret_cast<_GLUfuncptr>(end));
  gluNurbsCallback(nurbs, GLU_NURBS_NORMAL, reinterpret_cast<_GLUfuncptr>(ignore));
  try {
    for (Input input({data, size}); !input.empty();) make_call(input, nurbs);
    gluEndSurface(nurbs);
    require(checker.primitive == GL_POINTS);
  } catch (const Enough&) {
  }
  gluDeleteNurbsRenderer(nurbs);
  return 0;
}
