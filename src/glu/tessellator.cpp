#include "glu/tessellator.hpp"

#include <algorithm>
#include <cmath>
#include <new>
#include <utility>

#include "base/invariant.hpp"
#include "tess/bounds.hpp"

using namespace glung;
using tess::Index;

namespace {

// Mesa accepts one callback more than the specification names, and hands it a private structure.
// We never call it, but as in Mesa it turns the fan shortcut off.
constexpr GLenum private_mesh_callback = GLU_TESS_COMBINE_DATA + 1;

// A draft with room for more vertices than this is never kept for the next polygon.
constexpr std::size_t max_pooled_vertices = 1 << 18;

}  // namespace

// A callback that takes the polygon's data hides its plain twin.
template <class... Arguments>
void GLUtesselator::call(Callback callback, void* polygon_data, Arguments... arguments) const {
  if (const auto with_data = data_callbacks_[callback]) {
    reinterpret_cast<void(GLAPIENTRY*)(Arguments..., void*)>(with_data)(arguments..., polygon_data);
  } else if (const auto plain = plain_callbacks_[callback]) {
    reinterpret_cast<void(GLAPIENTRY*)(Arguments...)>(plain)(arguments...);
  }
}

void GLUtesselator::report(GLenum error) const {
  call(on_error, polygon_data_, error);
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

void GLUtesselator::set_property(GLenum which, double value) {
  if (which == GLU_TESS_WINDING_RULE) {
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

void GLUtesselator::get_property(GLenum which, double& value) const {
  if (which == GLU_TESS_WINDING_RULE) {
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

// Each step is taken before it is reported, so that a program whose error callback throws does not
// meet the same error for ever.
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
      draft_.reset();
      report(GLU_TESS_MISSING_END_POLYGON);
    }
  }
}

// Does work that may allocate. If it fails, or returns false because the polygon is past the limit,
// the polygon gets one error and is not drawn.
template <class Work>
GLU_NG_INLINE void GLUtesselator::store(Work work) {
  try {
    if (work()) return;
  } catch (const std::bad_alloc&) {
    // The callback must not run in here, in case it leaves by longjmp.
  }
  draft_.reset();
  report(GLU_OUT_OF_MEMORY);
}

inline void GLUtesselator::begin_polygon(void* polygon_data) {
  require(State::idle);
  state_ = State::in_polygon;
  polygon_data_ = polygon_data;
  if (draft_) return draft_->clear();
  store([&] { return (draft_ = std::make_unique<PolygonDraft>()) != nullptr; });
}

inline void GLUtesselator::begin_contour() {
  require(State::in_polygon);
  state_ = State::in_contour;
}

inline void GLUtesselator::add_vertex(const double* coordinates, void* data) {
  const Vec3d point{coordinates[0], coordinates[1], coordinates[2]};
  if (state_ != State::in_contour || !draft_ || !draft_->has_room() || !tess::is_in_range(point))
    return add_awkward_vertex(coordinates, data);
  draft_->append(point, data);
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
  require(State::in_contour);  // the error callback may have ended the contour
  if (draft_ && !draft_->has_room()) store([&] { return draft_->make_room(); });
  if (!draft_) return;
  draft_->may_have_nans |= tess::has_nan(point);
  draft_->append(point, data);
}

inline void GLUtesselator::end_contour() {
  require(State::in_contour);
  state_ = State::in_polygon;
  if (!draft_) return;
  store([&] {
    auto& ends = draft_->contour_ends;
    const auto count = static_cast<Index>(draft_->count);
    if (count > (ends.empty() ? 0 : ends.back())) ends.push_back(count);
    return true;
  });
}

inline void GLUtesselator::end_polygon() {
  require(State::in_polygon);
  state_ = State::idle;
  Delivery delivery{std::move(draft_), polygon_data_};
  if (delivery.draft && delivery.draft->may_have_nans) delivery.draft->remove_nans();
  const bool can_combine = plain_callbacks_[on_combine] || data_callbacks_[on_combine];
  const bool has_fitted = delivery.draft && deliver(delivery, can_combine);
  if (state_ != State::idle) return;  // a callback has begun the next polygon
  polygon_data_ = nullptr;
  if (has_fitted && delivery.draft->vertex_data.size() <= max_pooled_vertices && permit_.may_keep())
    draft_ = std::move(delivery.draft);
}

// Tessellates the polygon and makes its callbacks. Returns false if it could not be tessellated.
// If the caller declines a crossing that Mesa would not have asked for, it starts again without.
GLU_NG_INLINE bool GLUtesselator::deliver(const Delivery& delivery, bool can_combine) {
  for (;; can_combine = false) {
    if (const GLenum error = tessellate(*delivery.draft, can_combine); error != GL_NO_ERROR) {
      call(on_error, delivery.polygon_data, error);
      return false;
    }
    const tess::Tessellation& result = delivery.draft->tessellator.result();
    const bool is_plain = result.crossings.empty() && result.merges.empty();
    const Combined combined = is_plain ? Combined::all : combine_vertices(delivery, can_combine);
    if (combined == Combined::all)
      result.edge_flags.empty() ? draw<false>(delivery) : draw<true>(delivery);
    if (combined != Combined::declined) return true;
  }
}

inline GLenum GLUtesselator::tessellate(PolygonDraft& draft, bool can_combine) const try {
  using tess::Output;
  const Output filled = wants_edge_flags_ ? Output::flagged_triangles : Output::primitives;
  const tess::Status status =
      draft.tessellator.tessellate({draft.points(), draft.contour_ends, rule_, normal_,
                                    allow_fan_ && !wants_edge_flags_, can_combine},
                                   boundary_only_ ? Output::boundary : filled);
  GLU_NG_ASSERT(status != tess::Status::bad_coordinate);
  draft.vertex_data.resize_to_at_least(draft.count + draft.tessellator.result().crossings.size());
  if (status == tess::Status::ok) return GL_NO_ERROR;
  return status == tess::Status::too_large ? GLU_OUT_OF_MEMORY : GLU_INVALID_VALUE;
} catch (const std::bad_alloc&) {
  return GLU_OUT_OF_MEMORY;
}

// Makes the combine calls, in the order in which the sweep met the merges and crossings.
GLUtesselator::Combined GLUtesselator::combine_vertices(const Delivery& delivery,
                                                        bool can_combine) const {
  const std::span points = delivery.draft->points();
  auto& vertex_data = delivery.draft->vertex_data;
  const tess::Tessellation& result = delivery.draft->tessellator.result();
  // The callback gets copies, since it may write to them.
  const auto combine = [&](tess::Crossing made) {
    std::array coordinates{made.position.x, made.position.y, made.position.z};
    const auto [a, b, c, d] = made.sources;
    std::array sources{vertex_data[a], vertex_data[b], vertex_data[c], vertex_data[d]};
    void* data = nullptr;
    call(on_combine, delivery.polygon_data, coordinates.data(), sources.data(), made.weights.data(),
         &data);
    return data;
  };

  Combined combined = Combined::all;
  auto merge = result.merges.begin();
  for (std::size_t k = 0;; ++k) {
    for (; merge != result.merges.end() && merge->crossings_before == k; ++merge) {
      const auto [kept, absorbed, unused] = *merge;
      const Vec3d position =
          kept < points.size() ? points[kept] : result.crossings[kept - points.size()].position;
      void* const data = combine({position, {kept, absorbed, kept, absorbed}, {0.5F, 0.5F, 0, 0}});
      if (data != nullptr) vertex_data[kept] = data;
    }
    if (k == result.crossings.size()) return combined;

    // A crossing without data borrows some, so that later calls still get valid pointers.
    void* const data = combine(result.crossings[k]);
    const Index lender = result.crossings[k].sources[0];
    vertex_data[points.size() + k] = data != nullptr ? data : vertex_data[lender];
    if (data != nullptr) continue;
    if (can_combine && result.crossings_are_corrections) return Combined::declined;
    if (std::exchange(combined, Combined::failed) == Combined::all)
      call(on_error, delivery.polygon_data, GLenum{GLU_TESS_NEED_COMBINE_CALLBACK});
  }
}

template <bool has_edge_flags>
inline void GLUtesselator::draw(const Delivery& delivery) const {
  const tess::Tessellation& result = delivery.draft->tessellator.result();
  const auto indices = result.indices;
  const auto flags = result.edge_flags;
  void* const* const vertex_data = delivery.draft->vertex_data.data();
  void* const polygon_data = delivery.polygon_data;
  Index place = 0;
  for (const tess::Run& run : result.runs) {
    call(on_begin, polygon_data, static_cast<GLenum>(run.primitive));
    for (const Index end = run.end; place < end; ++place) {
      if (has_edge_flags && (place == 0 || flags[place] != flags[place - 1])) {
        call(on_edge_flag, polygon_data, static_cast<GLboolean>(flags[place]));
      }
      call(on_vertex, polygon_data, vertex_data[indices[place]]);
    }
    call(on_end, polygon_data);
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
