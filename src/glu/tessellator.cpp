#include "glu/tessellator.hpp"

#include <algorithm>
#include <cmath>
#include <new>
#include <utility>

#include "tess/space.hpp"

using namespace glung;
using tess::Index;

namespace {

// Mesa accepts one callback more than the specification names, and hands it a private structure.
// We never call it, but as in Mesa it turns the fan shortcut off.
constexpr GLenum private_mesh_callback = GLU_TESS_COMBINE_DATA + 1;

// An object keeps the memory of polygons up to this size for the next one.
constexpr std::size_t max_pooled_vertices = 1 << 18;

}  // namespace

// There is never less room for data than for points, even if the second step fails.
inline void GLUtesselator::make_room(std::size_t count) {
  vertex_data_.resize_to_at_least(count);
  points_.resize(count);
}

inline void GLUtesselator::append(const Vec3d& point, void* data) {
  const std::size_t index = count_++;
  points_[index] = point;
  vertex_data_[index] = data;
}

inline GLUtesselator::GLUtesselator() {
  make_room(inline_points);
}

template <class... Arguments>
void GLUtesselator::call(Callback callback, Arguments... arguments) const {
  if (const auto with_data = data_callbacks_[callback]) {
    reinterpret_cast<void(GLAPIENTRY*)(Arguments..., void*)>(with_data)(arguments...,
                                                                        polygon_data_);
  } else if (const auto plain = plain_callbacks_[callback]) {
    reinterpret_cast<void(GLAPIENTRY*)(Arguments...)>(plain)(arguments...);
  }
}

void GLUtesselator::report(GLenum error) const {
  call(on_error, error);
}

void GLUtesselator::set_callback(GLenum which, _GLUfuncptr callback) {
  if (which == private_mesh_callback) {
    allow_fan_ = callback == nullptr;
    return;
  }
  if (which < GLU_TESS_BEGIN || which > GLU_TESS_COMBINE_DATA) return report(GLU_INVALID_ENUM);
  (which < GLU_TESS_BEGIN_DATA ? plain_callbacks_[which - GLU_TESS_BEGIN]
                               : data_callbacks_[which - GLU_TESS_BEGIN_DATA]) = callback;
  if (which == GLU_TESS_EDGE_FLAG || which == GLU_TESS_EDGE_FLAG_DATA) {
    wants_edge_flags_ = callback != nullptr;
  }
}

inline void GLUtesselator::set_property(GLenum which, double value) {
  if (which == GLU_TESS_WINDING_RULE) [[likely]] {
    const bool is_in_range = value >= GLU_TESS_WINDING_ODD && value <= GLU_TESS_WINDING_ABS_GEQ_TWO;
    if (!is_in_range || value > static_cast<int>(value)) return report(GLU_INVALID_VALUE);
    rule_ = static_cast<tess::WindingRule>(static_cast<int>(value) - GLU_TESS_WINDING_ODD);
  } else if (which == GLU_TESS_BOUNDARY_ONLY) {
    boundary_only_ = value != 0;
  } else if (which == GLU_TESS_TOLERANCE) {
    if (value < 0 || value > 1) return report(GLU_INVALID_VALUE);
    tolerance_ = value;
  } else {
    report(GLU_INVALID_ENUM);
  }
}

inline void GLUtesselator::get_property(GLenum which, double& value) const {
  if (which == GLU_TESS_WINDING_RULE) [[likely]] {
    value = GLU_TESS_WINDING_ODD + static_cast<int>(rule_);
  } else if (which == GLU_TESS_BOUNDARY_ONLY) {
    value = boundary_only_ ? GL_TRUE : GL_FALSE;
  } else if (which == GLU_TESS_TOLERANCE) {
    value = tolerance_;
  } else {
    value = 0;
    report(GLU_INVALID_ENUM);
  }
}

// Each step is taken before it is reported, so that an error callback that throws still gets on.
void GLUtesselator::recover(State state) {
  while (state_ != state) {
    if (state_ == State::idle) {
      begin_polygon(nullptr);
      report(GLU_TESS_MISSING_BEGIN_POLYGON);
    } else if (state_ == State::in_contour) {
      end_contour();
      report(GLU_TESS_MISSING_END_CONTOUR);
    } else if (state == State::in_contour) {
      begin_contour();
      report(GLU_TESS_MISSING_BEGIN_CONTOUR);
    } else {
      state_ = State::idle;
      report(GLU_TESS_MISSING_END_POLYGON);
    }
  }
}

// Stores part of the polygon. If that fails, the polygon gets one error and is not drawn.
template <class Work>
void GLUtesselator::store(Work work) {
  if (is_spoilt_) return;
  try {
    if (std::max(count_, contour_ends_.size()) <= tess::max_points) [[likely]] {
      return work();
    }
  } catch (const std::bad_alloc&) {
    // The callback must not run in here, in case it leaves by longjmp.
  }
  is_spoilt_ = true;
  report(GLU_OUT_OF_MEMORY);
}

inline void GLUtesselator::begin_polygon(void* polygon_data) {
  require(State::idle);
  state_ = State::in_polygon;
  polygon_data_ = polygon_data;
  is_spoilt_ = is_replaying_ = false;
  count_ = 0;
  contour_ends_.clear();
}

inline void GLUtesselator::begin_contour() {
  require(State::in_polygon);
  state_ = State::in_contour;
}

inline void GLUtesselator::add_vertex(const double* coordinates, void* data) {
  const Vec3d point{coordinates[0], coordinates[1], coordinates[2]};
  if (state_ != State::in_contour || count_ >= points_.size() ||
      tess::taxicab(point) > tess::max_coordinate) [[unlikely]] {
    return add_awkward_vertex(coordinates, data);
  }
  append(point, data);
}

void GLUtesselator::add_awkward_vertex(const double* coordinates, void* data) {
  require(State::in_contour);
  bool is_too_large = false;
  const auto clamp = [&](double value) {
    is_too_large |= std::abs(value) > tess::max_coordinate;
    return std::clamp(value, -tess::max_coordinate, tess::max_coordinate);
  };
  const Vec3d point{clamp(coordinates[0]), clamp(coordinates[1]), clamp(coordinates[2])};
  if (is_too_large) report(GLU_TESS_COORD_TOO_LARGE);
  store([&] {
    // Long strides leave little freed memory behind, and room that is not used costs none.
    const std::size_t larger = count_ * (count_ < max_pooled_vertices ? 6 : 2);
    if (count_ == points_.size()) make_room(std::min(larger, std::size_t{tess::max_points} + 1));
    append(point, data);
  });
}

inline void GLUtesselator::end_contour() {
  require(State::in_contour);
  state_ = State::in_polygon;
  if (count_ != 0) store([&] { contour_ends_.push_back(static_cast<Index>(count_)); });
}

inline void GLUtesselator::end_polygon() {
  require(State::in_polygon);
  state_ = State::idle;
  if (count_ != 0 || is_spoilt_) {
    deliver();
  } else {
    polygon_data_ = nullptr;
  }
}

// Tessellates the polygon, and makes its callbacks.
void GLUtesselator::deliver() {
  is_replaying_ = true;
  const tess::Tessellation& result = tessellator_.result();
  if (!is_spoilt_) [[likely]] {
    if (const GLenum error = tessellate(); error != GL_NO_ERROR) [[unlikely]] {
      report(error);
    } else if ((result.crossings.empty() && result.merges.empty()) || combine_vertices(result)) {
      result.edge_flags.empty() ? draw<false>(result) : draw<true>(result);
    }
  }
  if (!std::exchange(is_replaying_, false)) return;
  polygon_data_ = nullptr;
  if (count_ + result.crossings.size() > max_pooled_vertices || is_spoilt_) [[unlikely]] {
    release();
  }
}

void GLUtesselator::release() {
  tessellator_.release();
  points_.release();
  vertex_data_.release();
  contour_ends_.release();
  make_room(inline_points);
}

inline GLenum GLUtesselator::tessellate() {
  using tess::Output;
  const Output filled = wants_edge_flags_ ? Output::flagged_triangles : Output::primitives;
  try {
    const tess::Status status = tessellator_.tessellate(
        {{points_.data(), count_}, contour_ends_, rule_, normal_, allow_fan_ && !wants_edge_flags_},
        boundary_only_ ? Output::boundary : filled);
    if (status == tess::Status::ok) [[likely]] {
      vertex_data_.resize_to_at_least(count_ + tessellator_.result().crossings.size());
      return GL_NO_ERROR;
    }
    if (status == tess::Status::bad_coordinate) return GLU_TESS_COORD_TOO_LARGE;
  } catch (const std::bad_alloc&) {
    // GLU has one error for all that is too much for it.
  }
  is_spoilt_ = true;
  return GLU_OUT_OF_MEMORY;
}

// Makes the combine calls in the order in which the sweep met their causes. Returns whether every
// crossing was given data.
bool GLUtesselator::combine_vertices(const tess::Tessellation& result) {
  bool is_complete = true;
  std::size_t merges_done = 0;
  for (std::size_t crossings_done = 0; is_replaying_; ++crossings_done) {
    while (merges_done < result.merges.size() &&
           result.merges[merges_done].crossings_before == crossings_done) {
      const auto [survivor, absorbed, unused] = result.merges[merges_done++];
      void* const data = combine(
          survivor < count_ ? points_[survivor] : result.crossings[survivor - count_].position,
          {survivor, absorbed, survivor, absorbed}, {0.5F, 0.5F, 0, 0});
      if (!is_replaying_) return false;
      if (data != nullptr) vertex_data_[survivor] = data;
    }
    if (crossings_done == result.crossings.size()) return is_complete;

    const tess::Crossing& crossing = result.crossings[crossings_done];
    void* const data = combine(crossing.position, crossing.sources, crossing.weights);
    if (!is_replaying_) return false;
    // Later calls get valid pointers even so.
    vertex_data_[count_ + crossings_done] =
        data != nullptr ? data : vertex_data_[crossing.sources[0]];
    if (data == nullptr && std::exchange(is_complete, false)) {
      report(GLU_TESS_NEED_COMBINE_CALLBACK);
    }
  }
  return false;
}

inline void* GLUtesselator::combine(Vec3d position, std::array<Index, 4> sources,
                                    std::array<float, 4> weights) {
  std::array coordinates{position.x, position.y, position.z};
  std::array<void*, 4> source_data{};
  std::transform(sources.begin(), sources.end(), source_data.begin(),
                 [&](Index source) { return vertex_data_[source]; });
  void* data = nullptr;
  call(on_combine, coordinates.data(), source_data.data(), weights.data(), &data);
  return data;
}

template <bool has_edge_flags>
inline void GLUtesselator::draw(const tess::Tessellation& result) {
  const Index* const indices = result.indices.data();
  const bool* const flags = result.edge_flags.data();
  Index place = 0;
  for (const tess::Run& run : result.runs) {
    const Index end = run.end;
    call(on_begin, static_cast<GLenum>(run.primitive));
    for (; place < end && is_replaying_; ++place) {
      if (has_edge_flags && (place == 0 || flags[place] != flags[place - 1])) {
        call(on_edge_flag, static_cast<GLboolean>(flags[place]));
        if (!is_replaying_) break;
      }
      call(on_vertex, vertex_data_[indices[place]]);
    }
    call(on_end);
    if (!is_replaying_) return;
  }
}

GLUtesselator* GLAPIENTRY gluNewTess() try {
  return new GLUtesselator;
} catch (const std::bad_alloc&) {
  return nullptr;
}

void GLAPIENTRY gluDeleteTess(GLUtesselator* tess) {
  if (tess != nullptr) tess->require(GLUtesselator::State::idle);
  delete tess;
}

void GLAPIENTRY gluTessCallback(GLUtesselator* tess, GLenum which, _GLUfuncptr callback) {
  if (tess != nullptr) tess->set_callback(which, callback);
}

void GLAPIENTRY gluTessProperty(GLUtesselator* tess, GLenum which, GLdouble value) {
  if (tess != nullptr) tess->set_property(which, value);
}

void GLAPIENTRY gluGetTessProperty(GLUtesselator* tess, GLenum which, GLdouble* value) {
  if (tess != nullptr && value != nullptr) tess->get_property(which, *value);
}

void GLAPIENTRY gluTessNormal(GLUtesselator* tess, GLdouble x, GLdouble y, GLdouble z) {
  if (tess != nullptr) tess->set_normal({x, y, z});
}

void GLAPIENTRY gluTessBeginPolygon(GLUtesselator* tess, GLvoid* polygonData) {
  if (tess != nullptr) tess->begin_polygon(polygonData);
}

void GLAPIENTRY gluTessBeginContour(GLUtesselator* tess) {
  if (tess != nullptr) tess->begin_contour();
}

void GLAPIENTRY gluTessVertex(GLUtesselator* tess, GLdouble* xyz, GLvoid* vertexData) {
  if (tess != nullptr && xyz != nullptr) [[likely]] {
    tess->add_vertex(xyz, vertexData);
  }
}

void GLAPIENTRY gluTessEndContour(GLUtesselator* tess) {
  if (tess != nullptr) tess->end_contour();
}

void GLAPIENTRY gluTessEndPolygon(GLUtesselator* tess) {
  if (tess != nullptr) tess->end_polygon();
}

void GLAPIENTRY gluBeginPolygon(GLUtesselator* tess) {
  gluTessBeginPolygon(tess, nullptr);
  gluTessBeginContour(tess);
}

void GLAPIENTRY gluNextContour(GLUtesselator* tess, GLenum /*type*/) {
  gluTessEndContour(tess);
  gluTessBeginContour(tess);
}

void GLAPIENTRY gluEndPolygon(GLUtesselator* tess) {
  gluTessEndContour(tess);
  gluTessEndPolygon(tess);
}
