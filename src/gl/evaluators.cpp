#include "gl/evaluators.hpp"

#include <algorithm>
#include <array>
#include <memory>
#include <optional>
#include <tuple>

#include "gl/api.hpp"
#include "gl/context.hpp"
#include "gl/nurbs_vertices.hpp"
#include "gl/state.hpp"
#include "matrix/transform.hpp"
#include "nurbs/mesh/mesher.hpp"

namespace glung::gl {
namespace {

using namespace nurbs;

constexpr GLint point_stride = std::tuple_size_v<Point>;

// GL promises evaluators of no higher order.
constexpr int promised_order = 8;

// Overrides the caller's polygon mode, even to fill, as Mesa does.
class ForcedPolygonMode {
 public:
  explicit ForcedPolygonMode(GLenum mode) {
    GL(glGetIntegerv)(GL_POLYGON_MODE, callers_.data());
    GL(glPolygonMode)(GL_FRONT_AND_BACK, mode);
  }
  ~ForcedPolygonMode() {
    GL(glPolygonMode)(GL_FRONT, callers_[0]);
    GL(glPolygonMode)(GL_BACK, callers_[1]);
  }
  ForcedPolygonMode(const ForcedPolygonMode&) = delete;
  ForcedPolygonMode& operator=(const ForcedPolygonMode&) = delete;

 private:
  std::array<GLint, 2> callers_{GL_FILL, GL_FILL};
};

// Last to first, so that the first of two maps of one type is the one that counts.
template <class Load>
void load_maps(const Patches& patches, PatchIndex patch, Load load) {
  const auto maps = patches.maps();
  for (std::size_t i = maps.size(); i-- > 0;)
    load(maps[i].type.target, patches.box(patch), maps[i].net(patch));
}

void load_curve_map(GLenum target, const Box& box, const Net& net) {
  const Interval u = box[along_u];
  GL(glMap1f)(target, u.low, u.high, point_stride, net.order[along_u], net.first->data());
}

void load_surface_map(GLenum target, const Box& box, const Net& net) {
  const auto [u, v] = box;
  const auto map = GL(glMap2f);
  map(target, u.low, u.high, net.order[along_v] * point_stride, net.order[along_u], v.low, v.high,
      point_stride, net.order[along_v], net.first->data());
}

// Most fans are single triangles. When they are filled, those in a row can share one glBegin, which
// gives the same pixels sooner.
void draw_runs(const PieceMesh& mesh, GLenum mode) {
  Index next = 0;
  for (const Run* run = mesh.runs.begin(); run != mesh.runs.end();) {
    const auto primitive = static_cast<GLenum>(run->primitive);
    Index end = next;
    while (mode == GL_FILL && run != mesh.runs.end() && run->end == end + 3) end = run++->end;
    GL(glBegin)(end > next ? GL_TRIANGLES : primitive);
    if (end == next) end = run++->end;
    for (; next < end; ++next) {
      const Vec2f point = mesh.points[mesh.indices[next]];
      GL(glEvalCoord2f)(point.x, point.y);
    }
    GL(glEnd)();
  }
}

void draw_blocks(const PieceMesh& mesh, GLenum mode) {
  if (mesh.blocks.empty()) return;
  const Grid& u = mesh.columns;
  const Grid& v = mesh.rows;
  GL(glMapGrid2f)(u.cells(), u.first(), u.last(), v.cells(), v.first(), v.last());
  for (const auto& [columns, rows] : mesh.blocks)
    GL(glEvalMesh2)(mode, columns.first, columns.last, rows.first, rows.last);
}

void draw_curve(const Patches& patches, const LineStrips& strips) {
  std::optional<std::size_t> loaded;
  for (const auto& [span, samples] : strips) {
    if (loaded != span) load_maps(patches, {span, 0}, load_curve_map);
    loaded = span;
    GL(glMapGrid1f)(samples.cells(), samples.first(), samples.last());
    GL(glEvalMesh1)(GL_LINE, 0, samples.cells());
  }
}

void draw_surface(const Layout& layout, GLenum mode) {
  const auto mesher = std::make_unique<Mesher>(layout);
  std::optional<PatchIndex> loaded;
  for (const Piece& piece : layout.pieces) {
    if (loaded != piece.patch) load_maps(layout.patches, piece.patch, load_surface_map);
    loaded = piece.patch;
    const PieceMesh& mesh = mesher->mesh(piece);
    draw_runs(mesh, mode);
    draw_blocks(mesh, mode);
  }
}

void draw_by_evaluators(const Layout& layout, GLenum mode) {
  const PushedAttributes enables_and_grids(GL_EVAL_BIT);
  for (const BezierMap& map : layout.patches.maps()) GL(glEnable)(map.type.target);
  layout.is_curve ? draw_curve(layout.patches, layout.strips) : draw_surface(layout, mode);
}

// Evaluators leave these in GL, where the caller can read them.
void load_last_maps(const Layout& layout) {
  if (layout.is_curve)
    return load_maps(layout.patches, {layout.strips.end()[-1].span, 0}, load_curve_map);
  load_maps(layout.patches, layout.pieces.end()[-1].patch, load_surface_map);
}

bool exceeds_evaluators(const Patches& patches) {
  int order = 0;
  for (const BezierMap& map : patches.maps()) order = std::max(order, std::ranges::max(map.order));
  return order > promised_order && order > integer(GL_MAX_EVAL_ORDER);
}

}  // namespace

SamplingMatrices sampling_matrices() {
  return {.model_view = current_matrix(GL_MODELVIEW_MATRIX),
          .projection = current_matrix(GL_PROJECTION_MATRIX),
          .viewport = viewport()};
}

std::optional<Matrix4f> picking_volume() {
  // A display list may be called in any view, and a shader may move vertices anywhere.
  if (integer(GL_RENDER_MODE) != GL_SELECT || integer(GL_LIST_INDEX) != 0 ||
      (Version().at_least(2, 0) && integer(GL_CURRENT_PROGRAM) != 0))
    return std::nullopt;
  // Twice as wide and high, for the driver's rounding, and of any depth, which may be clamped.
  const Matrix4f wider{{0.5f, 0, 0, 0, 0, 0.5f, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1}};
  const SamplingMatrices view = sampling_matrices();
  return matrix::product(wider, matrix::product(view.projection, view.model_view));
}

void draw(const Layout& layout) {
  if (layout.strips.empty() && layout.pieces.empty()) return;
  const GLenum mode = layout.settings.display == Display::fill ? GL_FILL : GL_LINE;
  std::optional<ForcedPolygonMode> polygon_mode;
  if (!layout.is_curve) polygon_mode.emplace(mode);
  if (exceeds_evaluators(layout.patches)) return send_vertices(layout);
  if (!vertices_pass_for_evaluators(layout)) return draw_by_evaluators(layout, mode);
  load_last_maps(layout);
  send_vertices(layout);
}

}  // namespace glung::gl
