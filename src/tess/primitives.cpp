#include "tess/primitives.hpp"

#include <array>
#include <utility>

namespace glung::tess {

// Fans and strips grow from a triangle through two of its sides, first ahead and then behind. A
// triangle's mark is the number of the last candidate that counted it, or `taken`.
class Primitives::Grouper {
 public:
  Grouper(Primitives& out, Triangles& triangles) : out_(out), triangles_(triangles) {
    triangles_.mark(0) = taken;
  }

  GLU_NG_INLINE void visit(Corner first) {
    if (std::exchange(triangles_.mark(first), taken) == taken) return;
    const std::array entries{triangles_.opposite(first), triangles_.opposite(first + 1),
                             triangles_.opposite(first + 2)};
    if ((triangles_.mark(entries[0]) & triangles_.mark(entries[1]) & triangles_.mark(entries[2])) ==
        taken) {
      return out_.loners_.push_back(first);
    }
    Group fan;
    Group strip;
#pragma GCC unroll 3
    for (Index k = 0; k < 3; ++k) {
      ++candidate_;
      const Index ahead = count<left, left>(entries[(k + 2) % 3]);
      keep_larger(fan, {first + k, ahead, count<right, right>(entries[k])});
    }
#pragma GCC unroll 3
    for (Index k = 0; k < 3; ++k) {
      ++candidate_;
      const Index ahead = count<left, right>(entries[(k + 1) % 3]);
      const Index behind = count<right, left>(entries[k]);
      // A strip has to start with an anticlockwise triangle, which may cost its last one.
      keep_larger(strip, {first + k, ahead, behind - (~ahead & behind & 1)});
    }
    fan.size() >= strip.size() ? emit_fan(fan) : emit_strip(strip);
  }

 private:
  static constexpr Index taken = absent;

  // The side by which a path leaves a triangle, as seen from that by which it came in.
  using Turn = Corner (*)(Corner);
  static constexpr Turn left = previous_corner;
  static constexpr Turn right = next_corner;

  struct Group {
    Corner start = 0;
    Index ahead = 0, behind = 0;  // triangles, without the one at `start`

    [[nodiscard]] Index size() const { return 1 + ahead + behind; }
  };

  static void keep_larger(Group& best, const Group& other) {
    if (other.size() > best.size()) best = other;
  }

  bool claim(Corner corner) {
    if (triangles_.mark(corner) >= candidate_) return false;
    triangles_.mark(corner) = candidate_;
    return true;
  }

  // How many free triangles lie on the path that alternates between the two turns.
  template <Turn first, Turn second>
  GLU_NG_INLINE Index count(Corner entry) {
    for (Index length = 0;; length += 2) {
      if (!claim(entry)) return length;
      entry = triangles_.opposite(first(entry));
      if (!claim(entry)) return length + 1;
      entry = triangles_.opposite(second(entry));
    }
  }

  // Takes the triangles on that path beyond a side, and writes the vertex that each adds.
  template <Turn first, Turn second>
  GLU_NG_INLINE void take(Corner side, Index length, Index* at, std::ptrdiff_t direction) {
    const auto enter = [&](Corner exit) {
      const Corner entry = triangles_.opposite(exit);
      triangles_.mark(entry) = taken;
      *(at += direction) = triangles_.index(previous_corner(entry));
      return entry;
    };
    while (length-- > 0) {
      side = first(enter(side));
      if (length-- == 0) return;
      side = second(enter(side));
    }
  }

  GLU_NG_INLINE void emit_fan(const Group& fan) {
    Index* const centre = out_.indices_.extend(fan.size() + 2);
    Index* const middle = centre + 1 + fan.behind;
    *centre = triangles_.index(fan.start);
    middle[0] = triangles_.index(next_corner(fan.start));
    middle[1] = triangles_.index(previous_corner(fan.start));
    take<left, left>(previous_corner(fan.start), fan.ahead, middle + 1, 1);
    take<right, right>(fan.start, fan.behind, middle, -1);
    out_.end_run(Primitive::triangle_fan);
  }

  GLU_NG_INLINE void emit_strip(const Group& strip) {
    const std::ptrdiff_t forwards = strip.ahead % 2 == 0 ? 1 : -1;
    Index* const middle =
        out_.indices_.extend(strip.size() + 2) + 1 + (forwards > 0 ? strip.behind : strip.ahead);
    middle[-forwards] = triangles_.index(strip.start);
    middle[0] = triangles_.index(next_corner(strip.start));
    middle[forwards] = triangles_.index(previous_corner(strip.start));
    take<left, right>(next_corner(strip.start), strip.ahead, middle + forwards, forwards);
    take<right, left>(strip.start, strip.behind, middle - forwards, -forwards);
    out_.end_run(Primitive::triangle_strip);
  }

  Primitives& out_;
  Triangles& triangles_;
  Index candidate_ = 0;
};

void Primitives::clear() {
  indices_.clear();
  runs_.clear();
  edge_flags_.clear();
}

inline void Primitives::end_run(Primitive primitive) {
  runs_.push_back({primitive, static_cast<Index>(indices_.size())});
}

void Primitives::group(Triangles& triangles) {
  clear();
  indices_.reserve(triangles.indices().size());
  loners_.clear();
  Grouper grouper(*this, triangles);
  const Corner last = 4 * triangles.count();
  for (Corner first = 4; first <= last; first += 4) grouper.visit(first);
  if (loners_.empty()) return;
  for (; !loners_.empty(); loners_.pop_back()) {
    Index* const indices = indices_.extend(3);
    for (Index k = 0; k < 3; ++k) indices[k] = triangles.index(loners_.back() + k);
  }
  end_run(Primitive::triangles);
}

void Primitives::list(const Triangles& triangles) {
  clear();
  if (triangles.count() == 0) return;
  Index* index = indices_.extend(triangles.indices().size());
  bool* flag = edge_flags_.extend(indices_.size());
  for (Index triangle = triangles.count(); triangle > 0; --triangle) {
    for (Corner corner = 4 * triangle; corner < 4 * triangle + 3; ++corner) {
      *index++ = triangles.index(corner);
      *flag++ = triangles.opposite(corner) == 0;
    }
  }
  end_run(Primitive::triangles);
}

void Primitives::outline(Mesh& mesh, WindingRule rule) {
  clear();
  const auto is_inside_of = [&](Dart dart) { return is_inside(rule, mesh.loop_of(dart).winding); };
  mesh.for_each_edge([&](Dart dart) {
    if (is_inside_of(dart) && is_inside_of(reverse(dart))) mesh.drop(dart);
  });
  indices_.reserve(mesh.vertex_count());
  for (LoopId id = mesh.first_loop(); id != Mesh::no_loop; id = mesh.loop(id).later) {
    const Mesh::Loop& loop = mesh.loop(id);
    if (!is_inside(rule, loop.winding)) continue;
    Dart dart = loop.anchor;
    do {
      indices_.push_back(mesh.origin(dart) - Mesh::first_point);
      dart = mesh.next(dart);
    } while (dart != loop.anchor);
    end_run(Primitive::line_loop);
  }
}

}  // namespace glung::tess
