#include "glu/tessellator_draft.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <utility>

#include "tess/bounds.hpp"

namespace glung {
namespace {

constinit std::atomic<int> free_draft_permits = 8;

}  // namespace

PolygonDraft::PolygonDraft() {
  vertex_data.resize(first_room);
  room.resize(first_room);
}

bool PolygonDraft::make_room() {
  // Long strides leave little freed memory behind, and room that is not used costs only addresses.
  const std::size_t larger = count * (count < (1U << 18) ? 6 : 2);
  vertex_data.resize(std::min<std::size_t>(larger, tess::max_points));
  room.resize(vertex_data.size());
  return has_room();
}

void PolygonDraft::remove_nans() {
  const std::span points = this->points();
  for (const auto axis : tess::axes) {
    const auto is_number = [&](const Vec3d& point) { return !std::isnan(point.*axis); };
    const auto first = std::ranges::find_if(points, is_number);
    const double level = first != points.end() ? (*first).*axis : 0;
    const auto is_level = [&](const Vec3d& p) { return !is_number(p) || p.*axis == level; };
    if (!std::ranges::all_of(points, is_level)) continue;
    for (Vec3d& point : points) point.*axis = level;
  }

  // A contour that loses all its vertices stays in the list. As in Mesa, it rules out a fan.
  tess::Index index = 0;
  tess::Index kept = 0;
  for (tess::Index& end : contour_ends) {
    for (; index < end; ++index) {
      points[kept] = points[index];
      vertex_data[kept] = vertex_data[index];
      if (!tess::has_nan(points[kept])) ++kept;
    }
    end = kept;
  }
  count = kept;
}

DraftPermit::~DraftPermit() {
  if (is_held_) ++free_draft_permits;
}

bool DraftPermit::apply() {
  if (!std::exchange(has_applied_, true)) return false;
  int left = free_draft_permits;
  return is_held_ = left > 0 && free_draft_permits.compare_exchange_strong(left, left - 1);
}

}  // namespace glung
