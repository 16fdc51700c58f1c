#include "pipeline/canvas.hpp"

#include <utility>

namespace glung::pipeline {

void Canvas::begin(Primitive primitive) {
  in_primitive_ = true;
  if (capturing_) {
    builder_.place(placements.top());
    return builder_.begin(primitive);
  }
  if (batch_.size() == 0) values_ = gl::values_of(builder_.current);
  open_run_ = {primitive, static_cast<mesh::Index>(batch_.size()), 0};
}

Error Canvas::end() {
  if (!std::exchange(in_primitive_, false)) return Error::invalid_operation;
  attempt([&] {
    if (capturing_) return builder_.end();
    open_run_.count = static_cast<mesh::Index>(batch_.size()) - open_run_.first;
    if (open_run_.count > 0) batch_.runs.push_back(open_run_);
  });
  return batching_ && !spoilt_ && !batch_.is_worth_a_draw() ? Error::none : flush();
}

Error Canvas::begin_batch() {
  if (in_primitive_ || std::exchange(batching_, true)) return Error::invalid_operation;
  return Error::none;
}

Error Canvas::end_batch() {
  if (in_primitive_ || !std::exchange(batching_, false)) return Error::invalid_operation;
  return flush();
}

Error Canvas::flush() {
  if (!has_gathered()) return take_failure();
  const Error error = send_batch();
  constexpr std::size_t most_kept = std::size_t{1} << 16;
  if (batch_.size() > most_kept) {
    batch_ = {};
    assembly_ = {};
  }
  batch_.clear();
  return error;
}

Error Canvas::draw_recording(std::uint64_t name, const mesh::Recording& recording) {
  if (in_primitive_ || capturing_) return draw({}, [&](auto& sink) { sink.add(recording); });

  // Where only some vertices inherit an attribute, its current value becomes part of the buffers.
  mesh::Vertex inherited;
  mesh::copy_attributes(inherited, builder_.current, recording.mixed);
  const auto key = key_of(kind_of<mesh::Recording>, name, inherited);
  const mesh::Vertex before = builder_.current;
  std::optional<Error> error = draw_cached(key);
  if (!error && recording.mixed.none()) error = send(key, recording.mesh, recording.mesh.own);
  if (!error) {
    attempt([&] {
      mesh::Mesh filled = recording.mesh;
      for (mesh::Index i = 0; i < filled.vertices.size(); ++i) {
        filled.vertices[i] = recording.vertex(i, before);
      }
      error = send(cache_.has_recurred(key) ? key : Key(), filled, filled.own);
    });
  }
  builder_.current = before;
  mesh::copy_attributes(builder_.current, recording.last, recording.sets);
  return error ? *error : take_failure();
}

Error Canvas::begin_capture() {
  if (in_primitive_ || capturing_) return Error::invalid_operation;
  before_capture_ = builder_.current;
  builder_.start(Lifetime::lasting);
  capturing_ = true;
  return Error::none;
}

Error Canvas::end_capture(mesh::Recording& captured) {
  if (in_primitive_ || !capturing_) return Error::invalid_operation;
  capturing_ = false;
  captured = builder_.take();
  builder_.current = before_capture_;
  if (placements.top().entries != Matrix4f().entries) captured.motion = placements.top();
  while (placements.pop()) continue;
  placements.top() = Matrix4f();
  return take_failure();
}

void Canvas::spoil() {
  spoilt_ = true;
  builder_.take();
  batch_ = {};
}

Error Canvas::take_failure() {
  return std::exchange(spoilt_, spoilt_ && capturing_) ? Error::out_of_memory : Error::none;
}

std::optional<Error> Canvas::draw_cached(Key key) {
  if (in_primitive_) return Error::invalid_operation;
  if (capturing_) return std::nullopt;
  if (const Error error = flush(); error != Error::none) return error;
  ShapeCache::Shape* const shape = cache_.find(key);
  if (shape == nullptr) return std::nullopt;
  shape->buffer.draw({locations, builder_.current});
  mesh::copy_attributes(builder_.current, shape->last, shape->buffer.own());
  return check_program();
}

bool Canvas::start_shape(Key key) {
  if (capturing_) {
    builder_.place(placements.top());
    return false;
  }
  bool keeps = false;
  attempt([&] { keeps = cache_.has_recurred(key); });
  builder_.start(keeps ? Lifetime::lasting : Lifetime::one_draw);
  return keeps;
}

Error Canvas::finish(Key key) {
  if (spoilt_ || capturing_) return take_failure();
  // The vertices hold the current values already, so no constants are needed.
  const Error error = send(key, builder_.mesh(), mesh::Attributes().set());
  builder_.start(Lifetime::one_draw);
  return error;
}

Error Canvas::send(Key key, const mesh::Mesh& mesh, mesh::Attributes own) try {
  if (mesh.index_count() == 0) return Error::none;
  if (!has_gl()) return Error::invalid_operation;
  ShapeCache::Shape* const shape = key.empty() ? nullptr : cache_.add(key, mesh, builder_.current);
  if (shape == nullptr) stream().upload(mesh, own, gl::MeshBuffer::Use::once);
  (shape != nullptr ? shape->buffer : stream()).draw({locations, builder_.current});
  return check_program();
} catch (const std::bad_alloc&) {
  return Error::out_of_memory;
}

Error Canvas::send_batch() try {
  assembly_.assemble(batch_);
  if (assembly_.indices.empty()) return Error::none;
  if (!has_gl()) return Error::invalid_operation;
  stream().upload(batch_, assembly_.indices);
  stream().draw({locations, builder_.current}, assembly_.parts);
  return check_program();
} catch (const std::bad_alloc&) {
  return Error::out_of_memory;
}

bool Canvas::has_gl() {
  return has_gl_ = has_gl_ || gl::can_draw_buffers();
}

gl::MeshBuffer& Canvas::stream() {
  return stream_ ? *stream_ : stream_.emplace();
}

// GL raises no error for a draw without a program, and most drivers show nothing.
Error Canvas::check_program() {
  return program_.is_bound() ? Error::none : Error::invalid_operation;
}

}  // namespace glung::pipeline
