#pragma once

#include <new>
#include <optional>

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

// Where a context's geometry goes: to buffer objects or, during a capture, into a mesh.
class Canvas {
 public:
  // It also holds the current normal, texture coordinate and colour.
  mesh::Builder& builder() { return builder_; }

  bool is_in_primitive() const { return in_primitive_; }

  void begin(Primitive primitive);
  void vertex(Vec3f position) {
    if (in_primitive_) attempt([&] { builder_.vertex(position); });
  }
  Error end();

  // Draws the shape that emit(mesh::Builder&) makes, and calls it only if the key is not cached.
  // It may clear `may_cache`, so as to be called every time.
  template <class Emit>
  Error draw(Key key, Emit emit, const bool& may_cache = true) {
    if (in_primitive_) return Error::invalid_operation;
    if (!capturing_ && draw_cached(key)) return Error::none;
    const bool keeps = start_shape(key);
    attempt([&] { emit(builder_); });
    return finish(keeps && may_cache ? key : Key());
  }

  Error draw_mesh(Key key, const mesh::Mesh& mesh);

  Error begin_capture();
  Error end_capture(mesh::Mesh& captured);

  void set_cache_limit(std::size_t bytes) { cache_.set_limit(bytes); }

  gl::Locations locations = {0, 1, 2, 3};

 private:
  using Lifetime = mesh::Builder::Lifetime;

  // Once memory has failed, the mesh is let go and nothing more is added to it.
  template <class Step>
  void attempt(Step step) {
    try {
      if (!spoilt_) step();
    } catch (const std::bad_alloc&) {
      spoilt_ = true;
      builder_.take();
    }
  }

  bool draw_cached(Key key);
  void start(Lifetime lifetime);
  // Returns whether the shape is to be cached.
  bool start_shape(Key key);
  // Draws what has been built since start(), and caches it unless the key is empty.
  Error finish(Key key);
  Error send(Key key, const mesh::Mesh& mesh, mesh::Attributes own);

  mesh::Builder builder_;
  ShapeCache cache_;
  std::optional<gl::MeshBuffer> stream_;
  bool in_primitive_ = false, capturing_ = false, spoilt_ = false;
  bool has_gl_ = false;
};

}  // namespace glung::pipeline
