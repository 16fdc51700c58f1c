// GLU's tessellator object: gathers a polygon, has it tessellated, and replays the callbacks.
#pragma once

#include <array>

#include "base/buffer.hpp"
#include "gl/api.hpp"
#include "tess/tessellator.hpp"

class GLUtesselator {
 public:
  // Each is inside the one before.
  enum class State { idle, in_polygon, in_contour };

  GLUtesselator();

  // Reports each call that was left out on the way to the state, and makes up for it.
  void require(State state) {
    if (state_ != state) [[unlikely]] {
      recover(state);
    }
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

  template <class... Arguments>
  void call(Callback callback, Arguments... arguments) const;
  [[gnu::cold]] void report(GLenum error) const;
  [[gnu::cold]] void recover(State state);
  [[gnu::noinline]] void add_awkward_vertex(const double* coordinates, void* data);
  template <class Work>
  void store(Work work);
  void make_room(std::size_t count);
  void append(const glung::Vec3d& point, void* data);
  [[gnu::noinline]] void deliver();
  [[gnu::noinline]] void release();
  GLenum tessellate();
  [[gnu::noinline]] bool combine_vertices(const glung::tess::Tessellation& result);
  void* combine(glung::Vec3d position, std::array<glung::tess::Index, 4> sources,
                std::array<float, 4> weights);
  template <bool has_edge_flags>
  void draw(const glung::tess::Tessellation& result);

  State state_ = State::idle;
  bool is_spoilt_ = false;  // some of the polygon could not be stored
  // A callback that starts another polygon on this object ends the replay of this one.
  bool is_replaying_ = false;
  bool wants_edge_flags_ = false;
  bool boundary_only_ = false;
  bool allow_fan_ = true;
  glung::tess::WindingRule rule_ = glung::tess::WindingRule::odd;
  double tolerance_ = 0;
  glung::Vec3d normal_{};
  void* polygon_data_ = nullptr;
  std::array<_GLUfuncptr, callback_count> plain_callbacks_{};
  std::array<_GLUfuncptr, callback_count> data_callbacks_{};

  // The whole object stays under 1 KiB, up to which allocators are at their quickest.
  static constexpr std::size_t inline_points = 20;
  std::size_t count_ = 0;  // the two buffers go on beyond, as room for more vertices
  glung::Buffer<glung::Vec3d, inline_points> points_;
  glung::Buffer<void*, inline_points> vertex_data_;
  glung::Buffer<glung::tess::Index, 8> contour_ends_;
  glung::tess::Tessellator tessellator_;
};
