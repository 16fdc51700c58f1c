#pragma once

#include <new>
#include <optional>

#include "matrix/stack.hpp"
#include "mesh/batch.hpp"
#include "mesh/builder.hpp"
#include "pipeline/key.hpp"
#include "pipeline/shape_cache.hpp"

namespace glung::pipeline {

// The values are GL's, so that the C boundary only casts.
enum class Error : unsigned {
  none = 0,
  invalid_enum = 0x500,
  invalid_value,
  invalid_operation,
  stack_overflow,
  stack_underflow,
  out_of_memory,
};

// Where a context's geometry goes: to buffer objects or, during a capture, into a mesh. On the way
// to buffers, primitives go through the batch, and shapes through the builder and the cache.
class Canvas {
 public:
  // It also holds the current normal, texture coordinate and colour.
  mesh::Builder& builder() { return builder_; }

  bool is_in_primitive() const { return in_primitive_; }
  bool is_capturing() const { return capturing_; }

  void begin(Primitive primitive);
  void normal(Vec3f n) {
    set_in_batch(mesh::attribute::normal, simd::Float4{n.x, n.y, n.z, 1});
    builder_.normal(n);
  }
  void texcoord(Vec2f t) {
    set_in_batch(mesh::attribute::texcoord, simd::Float4{t.x, t.y, 0, 1});
    builder_.texcoord(t);
  }
  void colour(const mesh::Colour& c) {
    set_in_batch(mesh::attribute::colour, simd::Float4{c[0], c[1], c[2], c[3]});
    builder_.colour(c);
  }
  void vertex(Vec3f p) {
    if (!in_primitive_) return;
    attempt([&] { capturing_ ? builder_.vertex(p) : gather(simd::Float4{p.x, p.y, p.z, 1}); });
  }
  Error end();

  // Between these, a primitive may wait for later ones, until the next flush().
  Error begin_batch();
  Error end_batch();
  bool has_gathered() const { return !batch_.runs.empty(); }
  Error flush();

  // Draws the shape that emit(mesh::Builder&) makes, and calls it only if the key is not cached.
  // It may clear `may_cache`, so as to be called every time.
  template <class Emit>
  Error draw(Key key, Emit emit, const bool& may_cache = true) {
    if (const std::optional<Error> done = draw_cached(key)) return *done;
    const bool keeps = start_shape(key);
    attempt([&] { emit(builder_); });
    return finish(keeps && may_cache ? key : Key());
  }

  // The name tells this recording from all others. Its motion is left to the caller.
  Error draw_recording(std::uint64_t name, const mesh::Recording& recording);

  Error begin_capture();
  Error end_capture(mesh::Recording& captured);

  void set_cache_limit(std::size_t bytes) { cache_.set_limit(bytes); }

  gl::Locations locations = {0, 1, 2, 3};
  // During a capture, its top places the vertices. Otherwise it holds only the identity.
  matrix::Stack placements;

 private:
  using Lifetime = mesh::Builder::Lifetime;

  // Once memory has failed, the geometry is let go and nothing more is added to it.
  template <class Step>
  void attempt(Step step) {
    try {
      if (!spoilt_) step();
    } catch (const std::bad_alloc&) {
      spoil();
    }
  }
  void spoil();
  // Reports a failure of memory. A capture stays spoilt to its end.
  Error take_failure();

  void set_in_batch(int which, simd::Float4 value) {
    attempt([&] { batch_.set(values_, which, value); });
  }
  void gather(simd::Float4 position) {
    if (batch_.size() == mesh::Builder::max_indices) throw std::bad_alloc();
    values_[mesh::attribute::position] = position;
    batch_.add(values_);
  }

  // Nothing if the shape has still to be made.
  std::optional<Error> draw_cached(Key key);
  // Returns whether the shape is to be cached.
  bool start_shape(Key key);
  // Draws what has been built since start_shape(), and caches it unless the key is empty.
  Error finish(Key key);
  Error send(Key key, const mesh::Mesh& mesh, mesh::Attributes own);
  Error send_batch();
  bool has_gl();
  gl::MeshBuffer& stream();
  Error check_program();

  mesh::Builder builder_;
  mesh::Vertex before_capture_;
  ShapeCache cache_;

  gl::Batch batch_;
  gl::Batch::Values values_ = {};  // the builder's current ones, while the batch has vertices
  mesh::Run open_run_ = {};
  mesh::Assembly assembly_;

  std::optional<gl::MeshBuffer> stream_;
  gl::ProgramQuery program_;
  bool in_primitive_ = false, batching_ = false, capturing_ = false, spoilt_ = false;
  bool has_gl_ = false;
};

}  // namespace glung::pipeline
