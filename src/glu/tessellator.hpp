// GLU's tessellator object: gathers a polygon, has it tessellated, and replays the callbacks.
#pragma once

#include <array>
#include <memory>

#include "gl/api.hpp"
#include "glu/tessellator_draft.hpp"

class GLUtesselator {
 public:
  // Each is inside the one before.
  enum class State { idle, in_polygon, in_contour };

  // Reports each call that was left out on the way to the state, and makes up for it.
  void require(State state) {
    if (state_ != state) recover(state);
  }

  void set_callback(GLenum which, _GLUfuncptr callback);
  void set_property(GLenum which, double value);
  void get_property(GLenum which, double& value) const;
  void set_normal(glung::Vec3d normal) { normal_ = normal; }

  void begin_polygon(void* polygon_data);
  void begin_contour();
  void add_vertex(const double* coordinates, void* data);
  void end_contour();
  void end_polygon();

 private:
  // In the order of GLU's constants.
  enum Callback { on_begin, on_vertex, on_end, on_error, on_edge_flag, on_combine, callback_count };

  // A polygon on its way to the callbacks. The object holds no part of it, so a callback is free
  // to draw another polygon on the same object.
  struct Delivery {
    std::unique_ptr<glung::PolygonDraft> draft;
    void* polygon_data;
  };
  enum class Combined {
    all,
    failed,    // a crossing got no data, and the error was reported
    declined,  // a crossing that Mesa would not have made got no data
  };

  template <class... Arguments>
  void call(Callback callback, void* polygon_data, Arguments... arguments) const;
  [[gnu::cold]] void report(GLenum error) const;
  [[gnu::cold]] void recover(State state);
  [[gnu::noinline]] void add_awkward_vertex(const double* coordinates, void* data);
  template <class Work>
  void store(Work work);
  bool deliver(const Delivery& delivery, bool can_combine);
  GLenum tessellate(glung::PolygonDraft& draft, bool can_combine) const;
  [[gnu::noinline]] Combined combine_vertices(const Delivery& delivery, bool can_combine) const;
  template <bool has_edge_flags>
  void draw(const Delivery& delivery) const;

  State state_ = State::idle;
  bool wants_edge_flags_ = false;
  bool boundary_only_ = false;
  bool allow_fan_ = true;
  glung::tess::WindingRule rule_ = glung::tess::WindingRule::odd;
  double tolerance_ = 0;
  glung::Vec3d normal_{};
  void* polygon_data_ = nullptr;
  std::array<_GLUfuncptr, callback_count> plain_callbacks_{};
  std::array<_GLUfuncptr, callback_count> data_callbacks_{};
  // Inside a polygon, it is null if some of the polygon could not be stored.
  std::unique_ptr<glung::PolygonDraft> draft_;
  glung::DraftPermit permit_;
};
