#include "pipeline/canvas.hpp"

namespace glung::pipeline {

void Canvas::begin(Primitive primitive) {
  in_primitive_ = true;
  start(Lifetime::one_draw);
  builder_.begin(primitive);
}

Error Canvas::end() {
  if (!in_primitive_) return Error::invalid_operation;
  in_primitive_ = false;
  attempt([&] { builder_.end(); });
  return finish({});
}

Error Canvas::draw_mesh(Key key, const mesh::Mesh& mesh) {
  if (in_primitive_ || capturing_) return draw(key, [&](auto& sink) { mesh::replay(mesh, sink); });
  if (draw_cached(key) || mesh.index_count() == 0) return Error::none;
  mesh::copy_attributes(builder_.current, mesh.last_drawn(), mesh.own);
  return send(key, mesh, mesh.own);
}

Error Canvas::begin_capture() {
  if (in_primitive_ || capturing_) return Error::invalid_operation;
  start(Lifetime::lasting);
  capturing_ = true;
  return Error::none;
}

Error Canvas::end_capture(mesh::Mesh& captured) {
  if (in_primitive_ || !capturing_) return Error::invalid_operation;
  capturing_ = false;
  captured = builder_.take();
  return spoilt_ ? Error::out_of_memory : Error::none;
}

bool Canvas::draw_cached(Key key) {
  ShapeCache::Shape* const shape = cache_.find(key);
  if (shape == nullptr) return false;
  shape->buffer.draw({locations, builder_.current});
  mesh::copy_attributes(builder_.current, shape->last, shape->buffer.own());
  return true;
}

void Canvas::start(Lifetime lifetime) {
  if (capturing_) return;
  builder_.start(lifetime);
  spoilt_ = false;
}

bool Canvas::start_shape(Key key) {
  if (capturing_) return false;
  bool keeps = false;
  spoilt_ = false;
  attempt([&] { keeps = cache_.has_recurred(key); });
  builder_.start(keeps ? Lifetime::lasting : Lifetime::one_draw);
  return keeps;
}

Error Canvas::finish(Key key) {
  if (spoilt_) return Error::out_of_memory;
  const mesh::Mesh& mesh = builder_.mesh();
  if (capturing_ || mesh.index_count() == 0) return Error::none;
  // The vertices hold the current values already, so no constants are needed.
  const Error error = send(key, mesh, mesh::Attributes().set());
  builder_.start(Lifetime::one_draw);
  return error;
}

Error Canvas::send(Key key, const mesh::Mesh& mesh, mesh::Attributes own) try {
  has_gl_ = has_gl_ || gl::can_draw_buffers();
  if (!has_gl_) return Error::invalid_operation;

  ShapeCache::Shape* const shape = key.empty() ? nullptr : cache_.add(key, mesh, builder_.current);
  if (shape == nullptr) {
    if (!stream_) stream_.emplace();
    stream_->upload(mesh, own, gl::MeshBuffer::Use::once);
  }
  (shape != nullptr ? shape->buffer : *stream_).draw({locations, builder_.current});
  return Error::none;
} catch (const std::bad_alloc&) {
  return Error::out_of_memory;
}

}  // namespace glung::pipeline
