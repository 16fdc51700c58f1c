// Evaluators, on the Bernstein basis of the NURBS code.
#include "legacy/draw/vertex_stage.hpp"
#include "legacy/handlers.hpp"
#include "nurbs/spline/bernstein.hpp"

namespace glung::legacy {
namespace {

using Basis = nurbs::Basis<float, nurbs::NetForm{.size = 4, .slopes = true}>;

struct Evaluated {
  Float4 value = {}, along_u = {}, along_v = {};
};

Map* map_named(Context& c, GLenum target) {
  if (const auto kind = index_among(target, GL_MAP1_COLOR_4, Map::kind_count))
    return &c.maps[0][*kind];
  const auto kind = index_among(target, GL_MAP2_COLOR_4, Map::kind_count);
  return kind ? &c.maps[1][*kind] : nullptr;
}

// The maps of both dimensions have the same low bits.
int size_of_map(GLenum target) {
  return Map::sizes[target & 0xF];
}

Evaluated evaluate(const Map& map, Float4 place) {
  Basis u, v;
  u.set(map.order[0], {map.domain[0], map.domain[1]}, place[0]);
  v.set(map.order[1], {map.domain[2], map.domain[3]}, place[1]);
  Evaluated sum;
  const Float4* point = map.points.data();
  for (int i = 0; i < map.order[0]; ++i) {
    Float4 row = {}, slope = {};
    for (int j = 0; j < map.order[1]; ++j, ++point) {
      row += *point * v.values[j];
      slope += *point * v.slopes[j];
    }
    sum = {sum.value + row * u.values[i], sum.along_u + row * u.slopes[i],
           sum.along_v + slope * u.values[i]};
  }
  return sum;
}

Float4 normal_of(const Evaluated& at) {
  // The slopes of the point divided by its w, less a positive factor.
  const auto slope = [&](Float4 d) { return xyz(d * at.value[3] - at.value * d[3]); };
  const Vec3f n = unit(cross(slope(at.along_u), slope(at.along_v)));
  return Float4{n.x, n.y, n.z, 1};
}

// The last line of a grid lies exactly on its end.
float grid_line(float from, float to, float segments, GLint line) {
  const auto count = static_cast<float>(line);
  return count == segments ? to : from + count * ((to - from) / segments);
}

// Calls visit(i) for first to last, which may be the largest int.
void for_range(GLint first, GLint last, const std::function<void(GLint)>& visit) {
  for (std::int64_t i = first; i <= last; ++i) visit(static_cast<GLint>(i));
}

void run_of(Context& c, GLenum mode, GLint first, GLint last,
            const std::function<void(GLint)>& visit) {
  execute(c, Step::begin, Float4{static_cast<float>(mode)});
  for_range(first, last, visit);
  execute(c, Step::end, Float4{});
}

}  // namespace

template <class T>
Map map_of(GLenum target, int dimensions, double u1, double u2, int u_stride, int u_order,
           double v1, double v2, int v_stride, int v_order, const T* points) {
  Map map = {{static_cast<float>(u1), static_cast<float>(u2), static_cast<float>(v1),
              static_cast<float>(v2)},
             {u_order, v_order},
             {}};
  if (!index_among(target, dimensions == 1 ? GL_MAP1_COLOR_4 : GL_MAP2_COLOR_4, Map::kind_count)) {
    map.error = GL_INVALID_ENUM;
    return map;
  }
  const int size = size_of_map(target);
  if (map.domain[0] == map.domain[1] || map.domain[2] == map.domain[3] ||
      std::min(u_order, v_order) < 1 || std::max(u_order, v_order) > nurbs::max_order ||
      std::min(u_stride, v_stride) < size || points == nullptr) {
    map.error = GL_INVALID_VALUE;
    return map;
  }
  for (std::ptrdiff_t i = 0; i < u_order; ++i) {
    for (std::ptrdiff_t j = 0; j < v_order; ++j) {
      Float4 point = origin;
      for (int k = 0; k < size; ++k)
        point[k] = static_cast<float>(points[i * u_stride + j * v_stride + k]);
      map.points.push_back(point);
    }
  }
  return map;
}

template Map map_of(GLenum, int, double, double, int, int, double, double, int, int, const float*);
template Map map_of(GLenum, int, double, double, int, int, double, double, int, int, const double*);

void set_map(Context& c, GLenum target, const Map& map) {
  if (map.error != GL_NO_ERROR) return c.raise(map.error);
  if (c.active_unit != 0) return c.raise(GL_INVALID_OPERATION);
  *map_named(c, target) = map;
}

Answer get_map(Context& c, GLenum target, GLenum name) {
  const Map* const map = map_named(c, target);
  const int dimensions = target >= GL_MAP2_COLOR_4 ? 2 : 1;
  if (map != nullptr && name == GL_ORDER)
    return {{map->order.begin(), map->order.begin() + dimensions}};
  if (map != nullptr && name == GL_DOMAIN)
    return {{map->domain.begin(), map->domain.begin() + 2 * dimensions}};
  if (map == nullptr || name != GL_COEFF) return Field().get(c);
  Answer result;
  for (const Float4 point : map->points) {
    for (int k = 0; k < size_of_map(target); ++k) result.values.push_back(point[k]);
  }
  return result;
}

void eval_coord(Context& c, int dimensions, Float4 place) {
  const auto& maps = c.maps[dimensions - 1];
  const auto& on = c.on.maps[dimensions - 1];
  if (!c.open_run || !(on[Map::vertex3] || on[Map::vertex4])) return;

  // Evaluated attributes go to the vertex, and leave the current ones alone.
  Attributes values = c.current;
  const auto set = [&](int which, Float4 value) {
    c.batch.let_vary(which, c.current[which]);
    values[which] = value;
  };
  const auto from = [&](int kind) {
    Evaluated result = evaluate(maps[kind], place);
    if (Map::sizes[kind] < 4) {
      result.value[3] = 1;
      result.along_u[3] = result.along_v[3] = 0;
    }
    return result;
  };
  const Evaluated vertex = from(on[Map::vertex4] ? Map::vertex4 : Map::vertex3);
  values[attribute::position] = vertex.value;
  if (on[Map::colour]) set(attribute::colour, from(Map::colour).value);
  if (dimensions == 2 && c.on.auto_normal) {
    set(attribute::normal, normal_of(vertex));
  } else if (on[Map::normal]) {
    set(attribute::normal, from(Map::normal).value);
  }
  for (int kind = Map::texcoord4; kind >= Map::texcoord1; --kind) {
    if (!on[kind]) continue;
    set(attribute::texcoord0, from(kind).value);
    break;
  }
  c.batch.add(values);
}

void map_grid_1f(Context& c, GLint segments, GLfloat u1, GLfloat u2) {
  if (segments < 1) return c.raise(GL_INVALID_VALUE);
  c.grids.segments1 = static_cast<float>(segments);
  c.grids.domain1 = {u1, u2};
}

void map_grid_2f(Context& c, GLint u_segments, GLfloat u1, GLfloat u2, GLint v_segments, GLfloat v1,
                 GLfloat v2) {
  if (u_segments < 1 || v_segments < 1) return c.raise(GL_INVALID_VALUE);
  c.grids.segments2 = {static_cast<float>(u_segments), static_cast<float>(v_segments)};
  c.grids.domain2 = {u1, u2, v1, v2};
}

void eval_point_1(Context& c, GLint i) {
  eval_coord(c, 1, Float4{grid_line(c.grids.domain1[0], c.grids.domain1[1], c.grids.segments1, i)});
}

void eval_point_2(Context& c, GLint i, GLint j) {
  const auto [u1, u2, v1, v2] = c.grids.domain2;
  eval_coord(c, 2,
             Float4{grid_line(u1, u2, c.grids.segments2[0], i),
                    grid_line(v1, v2, c.grids.segments2[1], j)});
}

void eval_mesh_1(Context& c, GLenum mode, GLint first, GLint last) {
  if (mode != GL_POINT && mode != GL_LINE) return c.raise(GL_INVALID_ENUM);
  run_of(c, mode == GL_POINT ? GL_POINTS : GL_LINE_STRIP, first, last,
         [&](GLint i) { eval_point_1(c, i); });
}

void eval_mesh_2(Context& c, GLenum mode, GLint i1, GLint i2, GLint j1, GLint j2) {
  if (!is_any(mode, {GL_POINT, GL_LINE, GL_FILL})) return c.raise(GL_INVALID_ENUM);
  for_range(j1, j2, [&](GLint j) {
    if (mode != GL_FILL) {
      run_of(c, mode == GL_POINT ? GL_POINTS : GL_LINE_STRIP, i1, i2,
             [&](GLint i) { eval_point_2(c, i, j); });
    } else if (j < j2) {
      // The specification has quads here. Mesa's triangles have the other diagonal, and show it.
      run_of(c, GL_TRIANGLE_STRIP, i1, i2, [&](GLint i) {
        eval_point_2(c, i, j);
        eval_point_2(c, i, j + 1);
      });
    }
  });
  if (mode != GL_LINE) return;
  for_range(i1, i2, [&](GLint i) {
    run_of(c, GL_LINE_STRIP, j1, j2, [&](GLint j) { eval_point_2(c, i, j); });
  });
}

}  // namespace glung::legacy
