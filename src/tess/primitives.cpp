#include "tess/primitives.hpp"

namespace glung::tess {

// A triangle's mark is the number of the last candidate that counted it, or `taken`.
class Primitives::Grouper {
 public:
  Grouper(Primitives& out, Triangles& triangles) : out_(out), triangles_(triangles) {
    triangles_.mark(0) = taken;
  }

  void visit(Corner first) {
    if (triangles_.mark(first) == taken) return;
    Group best{first, 1};
    if (has_free_neighbour(first)) {
      for (Corner corner = first; corner < first + 3; ++corner) keep_larger(best, fan(corner));
      for (Corner corner = first; corner < first + 3; ++corner) keep_larger(best, strip(corner));
    }
    if (best.size == 1) {
      triangles_.mark(first) = taken;
      out_.loners_.push_back(first);
    } else if (best.ahead == 0) {
      emit_fan(best);
    } else {
      emit_strip(best);
    }
  }

 private:
  static constexpr Index taken = absent;

  struct Group {
    Corner start;
    Index size;
    Index ahead = 0;  // in a strip, the triangles from `start` onwards
  };

  static void keep_larger(Group& best, const Group& other) {
    if (other.size > best.size) best = other;
  }

  bool has_free_neighbour(Corner first) {
    const auto mark = [&](Corner corner) { return triangles_.mark(triangles_.opposite(corner)); };
    return (mark(first) & mark(first + 1) & mark(first + 2)) != taken;
  }

  bool claim(Corner corner) {
    if (triangles_.mark(corner) >= candidate_) return false;
    triangles_.mark(corner) = candidate_;
    return true;
  }

  Corner anticlockwise(Corner corner) { return triangles_.opposite(previous_corner(corner)); }
  Corner clockwise(Corner corner) { return next_corner(triangles_.opposite(corner)); }

  // A strip leaves its triangles by the right and the left side in turn.
  Corner step(Corner entry, Index count) {
    return triangles_.opposite(count % 2 == 0 ? next_corner(entry) : previous_corner(entry));
  }

  Group fan(Corner centre) {
    ++candidate_;
    Group group{centre, 0};
    for (Corner corner = centre; claim(corner); corner = anticlockwise(corner)) ++group.size;
    for (; claim(clockwise(group.start)); group.start = clockwise(group.start)) ++group.size;
    return group;
  }

  Index strip_length(Corner entry) {
    Index count = 0;
    while (claim(entry)) entry = step(entry, count++);
    return count;
  }

  // A strip has to start with an anticlockwise triangle, which may cost its last one.
  Group strip(Corner side) {
    ++candidate_;
    const Index ahead = strip_length(side);
    const Index behind = strip_length(triangles_.opposite(side));
    return {side, ahead + behind - (ahead & behind & 1), ahead};
  }

  // Takes a triangle, and returns its vertex across from the side.
  Index take(Corner side) {
    triangles_.mark(side) = taken;
    return triangles_.index(previous_corner(side));
  }

  void emit_fan(const Group& group) {
    Index* const indices = out_.indices_.extend(group.size + 2);
    indices[0] = triangles_.index(group.start);
    indices[1] = triangles_.index(next_corner(group.start));
    Corner corner = group.start;
    for (Index count = 0; count < group.size; ++count, corner = anticlockwise(corner)) {
      indices[count + 2] = take(corner);
    }
    out_.end_run(Primitive::triangle_fan);
  }

  void emit_strip(const Group& group) {
    const Index behind = group.size - group.ahead;
    const std::ptrdiff_t forwards = group.ahead % 2 == 0 ? -1 : 1;
    Index* const middle =
        out_.indices_.extend(group.size + 2) + (forwards < 0 ? group.ahead + 1 : behind);
    const auto fill = [&](Index* at, std::ptrdiff_t direction, Corner entry, Index length) {
      for (Index count = 0; count < length; entry = step(entry, count++)) {
        *(at += direction) = take(entry);
      }
    };
    middle[0] = triangles_.index(group.start);
    middle[forwards] = triangles_.index(next_corner(group.start));
    fill(middle + forwards, forwards, group.start, group.ahead);
    fill(middle, -forwards, triangles_.opposite(group.start), behind);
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
  for (Index triangle = 1; triangle <= triangles.count(); ++triangle) grouper.visit(4 * triangle);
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
  for (Dart dart = mesh.first_listed(); dart != Mesh::lower_fence;) {
    const Dart following = mesh.next_listed(dart);
    if (is_inside_of(dart) && is_inside_of(reverse(dart))) mesh.drop(dart);
    dart = following;
  }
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
