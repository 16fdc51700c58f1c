#include "legacy/draw/draw.hpp"

#include <algorithm>

namespace glung::legacy {
namespace {

bool changes_lines(const Context& c) {
  return c.on.line_stipple || c.lines.width > c.renderer.widest_line();
}

bool changes_polygons(const Context& c) {
  return c.polygon_modes[front] != GL_FILL || c.polygon_modes[back] != GL_FILL;
}

// The program's own shader must get the vertices as they are.
bool has_own_program(const Context& c) {
  return c.renderer.programs_own() != 0;
}

bool needs_processor(const Context& c, const Geometry& geometry) {
  if (c.render_mode != GL_RENDER) return true;
  const auto is_changed = [&](const Run& run) {
    const Primitive kind = reduced(run.primitive);
    return kind == Primitive::lines ? changes_lines(c)
                                    : kind == Primitive::triangles && changes_polygons(c);
  };
  const bool is_needed =
      (c.on.lighting && !geometry.earlier_materials.empty()) ||
      ((changes_lines(c) || changes_polygons(c)) && std::ranges::any_of(geometry.runs, is_changed));
  return is_needed && !has_own_program(c);
}

}  // namespace

bool needs_processor(const Context& c) {
  return c.render_mode != GL_RENDER ||
         ((changes_lines(c) || changes_polygons(c)) && !has_own_program(c));
}

StoredGeometry::StoredGeometry(Context& c, Geometry kept)
    : geometry(std::move(kept)), litter_(c.shared->litter) {
  {
    const std::lock_guard lock(litter_->mutex);
    driver::DeleteBuffers(static_cast<GLsizei>(litter_->buffers.size()), litter_->buffers.data());
    litter_->buffers.clear();
  }
  driver::GenBuffers(2, uploaded.buffers.data());
  c.renderer.upload(geometry, uploaded, GL_STATIC_DRAW);
}

StoredGeometry::~StoredGeometry() try {
  const std::lock_guard lock(litter_->mutex);
  litter_->buffers.insert(litter_->buffers.end(), uploaded.buffers.begin(), uploaded.buffers.end());
} catch (const std::bad_alloc&) {
  return;  // The buffers then go with their context.
}

void draw(Context& c, const Geometry& geometry, Space space) {
  if (space == Space::object && needs_processor(c, geometry)) return process(c, geometry);
  c.renderer.draw(c, geometry, space);
}

void draw(Context& c, const StoredGeometry& stored) {
  needs_processor(c, stored.geometry) ? process(c, stored.geometry)
                                      : c.renderer.draw(c, stored.uploaded, {Space::object});
}

}  // namespace glung::legacy
