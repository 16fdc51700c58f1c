#include "tess/primitives.hpp"

#include <array>
#include <utility>

#include "base/invariant.hpp"

namespace glung::tess {

// Mesa's greedy grouping. Each triangle that is still free has six candidates: a fan about each of
// its corners, and a strip from each of its sides. The first of the largest is taken.
//
// A candidate grows from the triangle through two of its sides, first ahead and then behind. A fan
// leaves each triangle by the same turn, and a strip by left and right turns in alternation. So
// that no candidate counts a triangle twice, a triangle's mark is the number of the last candidate
// that counted it, or else `taken`.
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
      return out_.singles_.push_back(first);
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
    GLU_NG_ASSERT(fan.size() > 1);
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

  // With an odd number of triangles ahead, the strip is written from that end.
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
  singles_.clear();
  Grouper grouper(*this, triangles);
  const Corner last = 4 * triangles.count();
  for (Corner first = 4; first <= last; first += 4) grouper.visit(first);
  // Triangles that joined no group come last, in reverse order as in Mesa.
  if (singles_.empty()) return;
  for (; !singles_.empty(); singles_.pop_back()) {
    Index* const indices = indices_.extend(3);
    for (Index k = 0; k < 3; ++k) indices[k] = triangles.index(singles_.back() + k);
  }
  end_run(Primitive::triangles);
}

// Mesa treats every triangle as a single here, so they too come in reverse order.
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
  const auto is_inside_of = [&](HalfEdge half) {
    return is_inside(rule, mesh.loop_of(half).winding);
  };
  mesh.for_each_edge([&](HalfEdge half) {
    if (is_inside_of(half) && is_inside_of(twin(half))) mesh.drop(half);
  });
  GLU_NG_ASSERT(mesh.is_consistent());
  indices_.reserve(mesh.vertex_count());
  for (LoopId id = mesh.first_loop(); id != Mesh::no_loop; id = mesh.loop(id).later) {
    const Mesh::Loop& loop = mesh.loop(id);
    if (!is_inside(rule, loop.winding)) continue;
    HalfEdge half = loop.anchor;
    do {
      indices_.push_back(mesh.origin(half) - Mesh::first_point);
      half = mesh.next(half);
    } while (half != loop.anchor);
    end_run(Primitive::line_loop);
  }
}

}  // namespace glung::tess
