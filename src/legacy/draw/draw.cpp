#include "legacy/draw/draw.hpp"

#include <algorithm>

#include "legacy/draw/vertex_stage.hpp"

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

bool is_in_view(const Context& c, const Matrix4f& to_clip, std::span<const Float4> positions) {
  simd::Like<int, Float4> outside = {};
  for (const Float4 position : positions) {
    const Float4 clip = times(to_clip, position);
    outside |= (clip > clip[3]) | (clip < -clip[3]);
  }
  for (int i = 0; i < clip_plane_count; ++i) {
    const auto is_cut = [&](Float4 at) {
      return dot4(c.clip_planes[i], times(c.modelview(), at)) < 0;
    };
    if (c.on.clip_planes[i] && std::ranges::any_of(positions, is_cut)) return false;
  }
  return !simd::any_lane(outside);
}

// GL leaves open along which diagonal a quad is split, but lighting shows it. llvmpipe takes the
// one from the first corner, if the quads of a draw are smooth, have no indices and need no
// clipping. Starting each at its second corner gives that.
void turn_quads(const Context& c, Geometry& batch) {
  const auto has_quads = [](const Run& run) {
    return run.primitive == Primitive::quads && !run.is_indexed;
  };
  if (c.lighting.shade_model == GL_FLAT || c.on.polygon_stipple ||
      std::ranges::none_of(batch.runs, has_quads) || has_own_program(c))
    return;
  const Matrix4f to_clip = matrix::product(c.projection(), c.modelview());
  for (auto last = batch.runs.begin(); last != batch.runs.end();) {
    const auto first = std::find_if(last, batch.runs.end(), has_quads);
    last = std::find_if_not(first, batch.runs.end(), has_quads);
    const auto is_whole = [&](const Run& run) {
      return is_in_view(
          c, to_clip,
          std::span(batch.columns[attribute::position]).subspan(run.first, run.count / 4 * 4));
    };
    if (!std::all_of(first, last, is_whole)) continue;
    for (Run& run : std::span(first, last)) {
      const auto start = static_cast<Index>(batch.order.size());
      for (Index i = 0; i < run.count / 4 * 4; ++i)
        batch.order.push_back(run.first + i / 4 * 4 + (i + 1) % 4);
      run = {Primitive::quads, start, run.count / 4 * 4, true};
    }
  }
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

void draw(Context& c, Geometry& batch, Space space) {
  if (space == Space::object && needs_processor(c, batch)) return process(c, batch);
  if (c.renderer.turns_quads()) turn_quads(c, batch);
  c.renderer.draw(c, batch, space);
}

void draw(Context& c, const StoredGeometry& stored) {
  needs_processor(c, stored.geometry) ? process(c, stored.geometry)
                                      : c.renderer.draw(c, stored.uploaded, {Space::object});
}

}  // namespace glung::legacy
