#include "gl/nurbs_vertices.hpp"

#include <cmath>
#include <cstring>

#include "gl/api.hpp"
#include "gl/state.hpp"
#include "gl/version.hpp"
#include "nurbs/mesh/deliver.hpp"

namespace glung::gl {
namespace {

using namespace nurbs;

bool is_enabled(GLenum name) {
  return GL(glIsEnabled)(name) != GL_FALSE;
}

// Mesa's drivers fill a lattice with triangle strips, where GL specifies quads, and the diagonals
// show. Those of other drivers are not known. Indirect GLX and libglux-legacy report GL 1.x; there
// one glEvalMesh2 is the cheaper call.
bool has_known_driver() {
  return Version().at_least(2, 0) &&
         std::strstr(reinterpret_cast<const char*>(GL(glGetString)(GL_VERSION)), "Mesa") != nullptr;
}

// Among two maps for one value GL chooses by their types, and a map of the wrong family is for GL
// to object to.
bool has_plain_maps(const Patches& patches) {
  AttributeSet seen;
  for (const BezierMap& map : patches.maps()) {
    if (map.type.attribute == Attribute::none || seen.has(map.type.attribute)) return false;
    seen.add(map.type.attribute);
  }
  return seen.has(Attribute::position);
}

bool caller_has_maps(bool is_curve) {
  const GLenum first = is_curve ? GL_MAP1_COLOR_4 : GL_MAP2_COLOR_4;
  for (GLenum map = first; map <= first + (GL_MAP1_VERTEX_4 - GL_MAP1_COLOR_4); ++map) {
    if (is_enabled(map)) return true;
  }
  return false;
}

// Whether the sides that meet at a corner of a patch span a plane. `corner` is its control point.
bool has_tangent_plane(const Point* corner, std::array<int, 2> strides, bool rational) {
  const auto leg = [&](int stride) {
    const Point &from = *corner, &to = corner[stride];
    return Vec3d{to[0], to[1], to[2]} * (rational ? from[3] : 1.0) -
           Vec3d{from[0], from[1], from[2]} * (rational ? to[3] : 1.0);
  };
  const Vec3d a = leg(strides[0]), b = leg(strides[1]);
  return std::isgreater(length(cross(a, b)), 1e-4 * (dot(a, a) + dot(b, b)));
}

// At a pole GL_AUTO_NORMAL has no right answer, and the driver's is not ours.
bool has_poles(const BezierMap& map) {
  const auto [rows, columns] = map.order;
  if (rows == 1 || columns == 1) return true;
  for (std::size_t first = 0; first < map.points.size(); first += std::size_t{1} * rows * columns) {
    for (const int i : {0, rows - 1}) {
      for (const int j : {0, columns - 1}) {
        if (!has_tangent_plane(&map.points[first] + i * columns + j,
                               {i == 0 ? columns : -columns, j == 0 ? 1 : -1}, map.type.size == 4))
          return true;
      }
    }
  }
  return false;
}

// A list may turn GL_AUTO_NORMAL on itself, or be called with it on.
Normals normals_wanted() {
  if (is_enabled(GL_AUTO_NORMAL)) return Normals::from_derivatives;
  return integer(GL_LIST_INDEX) != 0 ? Normals::from_map_or_derivatives : Normals::from_map;
}

class VertexSink {
 public:
  // GL divides by them only after it has lit and interpolated.
  static constexpr Weights weights = Weights::kept;

  explicit VertexSink(const Patches& patches)
      : has_q_(patches.size_of(Attribute::texcoord) == 4),
        has_rgba_(patches.size_of(Attribute::color) == 4),
        has_w_(patches.size_of(Attribute::position) == 4) {}

  static void begin(Primitive primitive) { GL(glBegin)(static_cast<GLenum>(primitive)); }
  void texcoord(const Point& t) const { GL(glTexCoord4f)(t[0], t[1], t[2], has_q_ ? t[3] : 1); }
  void color(const Point& c) const {
    has_rgba_ ? GL(glColor4f)(c[0], c[1], c[2], c[3]) : GL(glIndexf)(c[0]);
  }
  static void normal(const Point& n) { GL(glNormal3f)(n[0], n[1], n[2]); }
  void vertex(std::span<const float> p) const {
    GL(glVertex4f)(p[0], p[1], p[2], has_w_ ? p[3] : 1);
  }
  static void end() { GL(glEnd)(); }

 private:
  bool has_q_, has_rgba_, has_w_;
};

}  // namespace

bool vertices_pass_for_evaluators(const Layout& layout) {
  // A list keeps the maps, and heeds GL_AUTO_NORMAL when it is called. Feedback and selection hand
  // the caller the driver's very bits.
  if ((!layout.is_curve && layout.settings.display == Display::outline_polygon) ||
      !has_plain_maps(layout.patches) || !has_known_driver() || integer(GL_LIST_INDEX) != 0 ||
      integer(GL_RENDER_MODE) != GL_RENDER || caller_has_maps(layout.is_curve))
    return false;
  return layout.is_curve || !is_enabled(GL_AUTO_NORMAL) ||
         !has_poles(*layout.patches.find(Attribute::position));
}

void send_vertices(const Layout& layout) {
  // Evaluators leave the current values alone.
  const PushedAttributes pushed(GL_CURRENT_BIT);
  const bool has_colours = layout.patches.size_of(Attribute::color) == 4;
  Point colour{};
  if (has_colours) get(GL_CURRENT_COLOR, colour.data());
  // Drawn as lines, quads have no diagonals.
  deliver(layout, normals_wanted(), VertexSink(layout.patches),
          layout.settings.display != Display::outline_polygon ? Strips::as_gl_fills
                                                              : Strips::as_mesa_calls_back);
  // In Mesa's drivers a material that follows the colour does not follow glPopAttrib.
  if (has_colours) GL(glColor4fv)(colour.data());
}

}  // namespace glung::gl
