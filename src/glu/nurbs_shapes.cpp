// The calls that describe curves, surfaces and trims.
#include <algorithm>
#include <cstddef>
#include <functional>
#include <optional>
#include <span>

#include "glu/nurbs_call.hpp"
#include "nurbs/spline/knots.hpp"

using namespace glung;
using namespace glung::nurbs;

namespace {

bool is_trim(GLenum type) {
  return type == GLU_MAP1_TRIM_2 || type == GLU_MAP1_TRIM_3;
}

// `family` is the first of the types that the call is meant for. Mesa accepts the others too, and
// leaves it to GL to object; we do not evaluate them.
std::optional<MapType> map_type(GLenum type, GLenum family) {
  if (is_trim(type)) return MapType{type, Attribute::none, type == GLU_MAP1_TRIM_2 ? 2 : 3};
  using enum Attribute;
  // In the order of GL's values. An index goes to the colour callback.
  static constexpr std::array attributes{color,    color,    normal,   texcoord, texcoord,
                                         texcoord, texcoord, position, position};
  static constexpr std::array sizes{4, 1, 3, 1, 2, 3, 4, 3, 4};
  for (const GLenum first : {GL_MAP1_COLOR_4, GL_MAP2_COLOR_4}) {
    if (const GLenum i = type - first; i < sizes.size())
      return MapType{type, first == family ? attributes[i] : none, sizes[i]};
  }
  return std::nullopt;
}

// The arguments that describe a spline along one parameter.
struct Direction {
  GLint knot_count;
  const GLfloat* knots;
  GLint stride;
  GLint order;

  [[nodiscard]] std::span<const float> knot_span() const {
    return {knots, knots == nullptr ? 0 : static_cast<std::size_t>(std::max(knot_count, 0))};
  }
};

// Reports the first fault, if there is one.
GLU_NG_INLINE std::optional<Source> check_spline(Recorder& recorder, Call& call,
                                                 std::optional<MapType> type,
                                                 std::span<const Direction> directions,
                                                 const GLfloat* control) {
  const auto spoil = [&](Error error) {
    recorder.spoil(call, error);
    return std::nullopt;
  };
  if (!type) return spoil(Error::unknown_type);
  if (control == nullptr) return spoil(Error::null_points);
  if (std::ranges::any_of(directions, [](const Direction& along) { return along.stride < 0; }))
    return spoil(Error::negative_stride);
  Source source{*type, control, {}};
  Error first_error = Error::none;
  std::array<bool, 2> repeats{};
  bool is_readable = true;
  for (std::size_t axis = 0; axis < directions.size() && is_readable; ++axis) {
    const std::span knots = directions[axis].knot_span();
    const int order = directions[axis].order;
    const Error error = check_knots(knots, order);
    if (first_error == Error::none) first_error = error;
    repeats[axis] = error == Error::knot_multiplicity;
    is_readable = error == Error::none || repeats[axis];
    const auto stride = static_cast<std::size_t>(directions[axis].stride);
    source.along[axis] = {knots.size() - order, stride, order, knots};
  }
  const auto is_sound = [&](Axis axis) {
    return !repeats[axis] || repeats_are_harmless(source, axis);
  };
  if (is_readable && std::ranges::all_of(axes, is_sound)) return source;
  call.report(first_error);
  return std::nullopt;
}

}  // namespace

void GLAPIENTRY gluBeginCurve(GLUnurbs* nurbs) {
  Call::run(nurbs, std::mem_fn(&Recorder::begin_curve));
}

void GLAPIENTRY gluEndCurve(GLUnurbs* nurbs) {
  Call::run(nurbs, std::mem_fn(&Recorder::end_curve));
}

void GLAPIENTRY gluBeginSurface(GLUnurbs* nurbs) {
  Call::run(nurbs, std::mem_fn(&Recorder::begin_surface));
}

void GLAPIENTRY gluEndSurface(GLUnurbs* nurbs) {
  Call::run(nurbs, std::mem_fn(&Recorder::end_surface));
}

void GLAPIENTRY gluBeginTrim(GLUnurbs* nurbs) {
  Call::run(nurbs, std::mem_fn(&Recorder::begin_trim));
}

void GLAPIENTRY gluEndTrim(GLUnurbs* nurbs) {
  Call::run(nurbs, std::mem_fn(&Recorder::end_trim));
}

void GLAPIENTRY gluNurbsCurve(GLUnurbs* nurbs, GLint knotCount, GLfloat* knots, GLint stride,
                              GLfloat* control, GLint order, GLenum type) {
  Call::run(nurbs, [&](Recorder& recorder, Call& call) {
    const std::array along{Direction{knotCount, knots, stride, order}};
    if (auto source = check_spline(recorder, call, map_type(type, GL_MAP1_COLOR_4), along, control))
      recorder.add_curve(call, *source);
  });
}

void GLAPIENTRY gluNurbsSurface(GLUnurbs* nurbs, GLint uKnotCount, GLfloat* uKnots,
                                GLint vKnotCount, GLfloat* vKnots, GLint uStride, GLint vStride,
                                GLfloat* control, GLint uOrder, GLint vOrder, GLenum type) {
  Call::run(nurbs, [&](Recorder& recorder, Call& call) {
    const std::array along{Direction{uKnotCount, uKnots, uStride, uOrder},
                           Direction{vKnotCount, vKnots, vStride, vOrder}};
    if (auto source = check_spline(recorder, call, map_type(type, GL_MAP2_COLOR_4), along, control))
      recorder.add_surface(call, *source);
  });
}

void GLAPIENTRY gluPwlCurve(GLUnurbs* nurbs, GLint count, GLfloat* points, GLint stride,
                            GLenum type) {
  Call::run(nurbs, [&](Recorder& recorder, Call& call) {
    const std::optional<MapType> known = map_type(type, GL_MAP1_COLOR_4);
    if (!known) return recorder.spoil(call, Error::unknown_type);
    if (count < 0) return recorder.spoil(call, Error::negative_count);
    if (stride < 0) return recorder.spoil(call, Error::negative_stride);
    if (!is_trim(type)) return recorder.spoil(call, Error::not_a_trim_type);
    if (points == nullptr && count > 0) return recorder.spoil(call, Error::null_points);
    const Source::Direction along{static_cast<std::size_t>(count),
                                  static_cast<std::size_t>(stride)};
    recorder.add_curve(call, {*known, points, {along, {}}});
  });
}
