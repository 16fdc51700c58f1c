#include "tess/triangles.hpp"

namespace glung::tess {

namespace {

// These make one unpredictable branch where || and && would make two.
bool either(bool a, bool b) {
  return static_cast<int>(a) + static_cast<int>(b) > 0;
}
bool both(bool a, bool b) {
  return static_cast<int>(a) + static_cast<int>(b) > 1;
}

}  // namespace

template <bool find_neighbours>
class Triangles::Builder {
 public:
  Builder(Triangles& triangles, Mesh& mesh) : out_(triangles), mesh_(mesh) {}

  // Garey, Johnson, Preparata and Tarjan's method (1978), from right to left. `upper` runs to the
  // next vertex of the upper chain, and `lower` comes from that of the lower.
  void add_region(Dart anchor) {
    if (mesh_.next(mesh_.next(anchor)) == anchor) throw Derailed{};
    Dart last_cut = anchor;
    if (!is_triangle(anchor)) {
      Dart upper = leaving_rightmost(anchor);
      Dart lower = mesh_.previous(upper);
      while (mesh_.next(upper) != lower) {
        if (precedes(end(upper), start(lower))) {
          while (both(mesh_.next(lower) != upper, is_lower_ear(lower))) last_cut = cut_ear(lower);
          lower = mesh_.previous(lower);
        } else {
          while (both(mesh_.previous(upper) != lower, is_upper_ear(mesh_.previous(upper)))) {
            last_cut = upper = cut_ear(mesh_.previous(upper));
          }
          upper = mesh_.next(upper);
        }
      }
      while (!is_triangle(lower)) last_cut = cut_ear(lower);
    }
    const Dart second = mesh_.next(last_cut);
    const Dart third = mesh_.next(second);
    const Corner corner = add_triangle(last_cut, second, third);
    if constexpr (find_neighbours) {
      attach(corner, last_cut);
      attach(corner + 1, second);
      attach(corner + 2, third);
    }
  }

 private:
  [[nodiscard]] Point start(Dart dart) const { return mesh_.point(mesh_.origin(dart)); }
  [[nodiscard]] Point end(Dart dart) const { return start(mesh_.next(dart)); }
  [[nodiscard]] bool is_triangle(Dart dart) const {
    return mesh_.next(mesh_.next(dart)) == mesh_.previous(dart);
  }

  [[nodiscard]] Dart leaving_rightmost(Dart anchor) const {
    if (!precedes(start(anchor), end(anchor)) &&
        !precedes(start(anchor), start(mesh_.previous(anchor)))) [[likely]] {
      return anchor;
    }
    Dart best = anchor;
    for (Dart dart = mesh_.next(anchor); dart != anchor; dart = mesh_.next(dart)) {
      if (precedes(start(best), start(dart))) best = dart;
    }
    return best;
  }

  // An ear lies between a dart and the next.
  [[nodiscard]] bool is_lower_ear(Dart dart) const {
    const Point tip = end(dart);
    const Point after = end(mesh_.next(dart));
    return either(precedes(after, tip), side(start(dart), tip, after) <= 0);
  }

  [[nodiscard]] bool is_upper_ear(Dart dart) const {
    const Point tip = end(dart);
    return either(precedes(start(dart), tip), side(end(mesh_.next(dart)), tip, start(dart)) >= 0);
  }

  // The dart becomes the diagonal.
  Dart cut_ear(Dart dart) {
    const Dart second = mesh_.next(dart);
    const Corner corner = add_triangle(mesh_.next(second), dart, second);
    if constexpr (find_neighbours) {
      attach(corner + 1, dart);
      attach(corner + 2, second);
      out_.beyond_dart_[dart] = corner;
    }
    mesh_.bypass(second);
    return dart;
  }

  Corner add_triangle(Dart a, Dart b, Dart c) {
    Index* const indices = out_.indices_.extend(3);
    indices[0] = mesh_.origin(a) - Mesh::first_point;
    indices[1] = mesh_.origin(b) - Mesh::first_point;
    indices[2] = mesh_.origin(c) - Mesh::first_point;
    if constexpr (find_neighbours) out_.links_.extend(4)[3] = 0;
    return static_cast<Corner>(out_.links_.size() - 4);
  }

  // Of two triangles on one edge, the first leaves its corner for the second to find.
  void attach(Corner corner, Dart dart) {
    const Corner other = out_.beyond_dart_[dart];
    out_.links_[corner] = other;
    *(other == 0 ? &out_.beyond_dart_[reverse(dart)] : &out_.links_[other]) = corner;
  }

  Triangles& out_;
  Mesh& mesh_;
};

void Triangles::build(Mesh& mesh, WindingRule rule, bool find_neighbours) {
  indices_.clear();
  const std::size_t expected = mesh.dart_count() * std::size_t{2} / 3;
  indices_.reserve(3 * expected);
  const auto add_regions = [&](auto builder) {
    for (LoopId id = mesh.first_loop(); id != Mesh::no_loop; id = mesh.loop(id).later) {
      if (is_inside(rule, mesh.loop(id).winding)) builder.add_region(mesh.loop(id).anchor);
    }
  };
  links_.assign(4, 0);
  if (!find_neighbours) return add_regions(Builder<false>(*this, mesh));
  links_.reserve(4 * expected);
  beyond_dart_.assign(mesh.dart_count(), 0);
  add_regions(Builder<true>(*this, mesh));
  if (mesh.vertex_count() > max_kept_points) beyond_dart_.release();
}

}  // namespace glung::tess
