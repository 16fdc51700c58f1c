// A polygon as the gluTess calls gather it, with the memory in which it is then tessellated.
#pragma once

#include "base/buffer.hpp"
#include "tess/tessellator.hpp"

namespace glung {

struct PolygonDraft {
  PolygonDraft();

  void clear() {
    count = 0;
    contour_ends.clear();
    may_have_nans = false;
  }

  [[nodiscard]] bool has_room() const { return count < room.size(); }
  // Returns false if the polygon is at the limit.
  bool make_room();

  void append(const Vec3d& point, void* data) {
    const std::size_t index = count++;
    room[index] = point;
    vertex_data[index] = data;
  }

  std::span<Vec3d> points() { return {room.data(), count}; }

  // Mesa reports no error for a NaN, and sometimes still draws the polygon. So we make the best of
  // it too. On an axis on which all other values are the same, such as an unused z, a NaN becomes
  // that value. Any other NaN takes its vertex away.
  void remove_nans();

  static constexpr std::size_t first_room = 16;
  std::size_t count = 0;
  Buffer<Vec3d, first_room> room;         // the points, and space for more
  Buffer<void*, first_room> vertex_data;  // at least as long; that of crossings follows the points
  Buffer<tess::Index, 8> contour_ends;
  bool may_have_nans = false;
  tess::Tessellator tessellator;
};

// The right to keep a draft from one polygon to the next, which saves up to a quarter of the time.
// A draft holds 40 kB or more once it has been swept, and some programs have a tessellator for each
// of thousands of shapes. So only the first few that are used again get the right.
class DraftPermit {
 public:
  DraftPermit() = default;
  DraftPermit(const DraftPermit&) = delete;
  DraftPermit& operator=(const DraftPermit&) = delete;
  ~DraftPermit();

  // To be asked after each polygon.
  bool may_keep() { return is_held_ || apply(); }

 private:
  bool apply();

  bool has_applied_ = false;
  bool is_held_ = false;
};

}  // namespace glung
