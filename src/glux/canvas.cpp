#include "glux/canvas.hpp"

namespace glung::glux {

void Canvas::begin(Primitive primitive) {
  in_primitive_ = true;
  start();
  builder_.begin(primitive);
}

void Canvas::vertex(Vec3f position) {
  if (in_primitive_) attempt([&] { builder_.vertex(position); });
}

Error Canvas::end() {
  if (!in_primitive_) return Error::invalid_operation;
  in_primitive_ = false;
  attempt([&] { builder_.end(); });
  return finish({});
}

Error Canvas::begin_capture() {
  if (in_primitive_ || capturing_) return Error::invalid_operation;
  start();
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
  ShapeCache::Shape* const shape = cache_.find({key.data(), key.size()});
  if (shape == nullptr) return false;
  shape->buffer.draw({locations, builder_.current});
  mesh::copy_attributes(builder_.current, shape->last, shape->buffer.own());
  return true;
}

void Canvas::start() {
  if (capturing_) return;
  builder_.clear();
  spoilt_ = false;
}

Error Canvas::finish(Key key) {
  if (spoilt_) return Error::out_of_memory;
  const mesh::Mesh& mesh = builder_.mesh();
  if (capturing_ || mesh.index_count() == 0) return Error::none;
  has_gl_ = has_gl_ || gl::can_draw_buffers();
  if (!has_gl_) return Error::invalid_operation;

  ShapeCache::Shape* shape = nullptr;
  if (!key.empty()) {
    attempt([&] { shape = cache_.add({key.data(), key.size()}, mesh, builder_.current); });
    if (spoilt_) return Error::out_of_memory;
  }
  if (shape == nullptr) {
    // The vertices hold the current values already, so no constants are needed.
    if (!stream_) stream_.emplace();
    stream_->upload(mesh, mesh::Attributes().set(), gl::MeshBuffer::Use::once);
  }
  (shape != nullptr ? shape->buffer : *stream_).draw({locations, builder_.current});
  builder_.clear();
  return Error::none;
}

}  // namespace glung::glux
