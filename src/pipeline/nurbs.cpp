#include "pipeline/nurbs.hpp"

#include <new>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "gl/state.hpp"
#include "nurbs/mesh/deliver.hpp"

namespace glung::pipeline {
namespace {

using nurbs::Point;

// Writes down all that decides a shape's mesh.
class KeyWriter {
 public:
  KeyWriter(const nurbs::Shape& shape, const nurbs::Settings& settings) {
    add_bytes(key_of(kind_of<nurbs::Shape>, settings.method, settings.display,
                     settings.sampling_tolerance, settings.parametric_tolerance, settings.steps,
                     settings.culling));
    // Without the matrices that go unused, a shape can stay cached while the camera moves.
    if (settings.culling) add(settings.to_clip);
    if (settings.method != nurbs::Method::domain_distance) add(settings.to_sampling);
    add_splines(shape.maps);
    add_splines(shape.trims);
    add(shape.loop_ends);
  }

  Key key() const { return bytes_; }

 private:
  void add_bytes(Key bytes) { bytes_.append(bytes.data(), bytes.size()); }

  template <class Plain>
  void add(const Plain& value) {
    add_bytes(key_of(value));
  }

  template <class Plain>
  void add(const nurbs::PooledVector<Plain>& values) {
    add(values.size());
    add_bytes({reinterpret_cast<const char*>(values.data()), values.size() * sizeof(Plain)});
  }

  void add_splines(std::span<const nurbs::Spline> splines) {
    add(splines.size());
    for (const nurbs::Spline& spline : splines) {
      add_bytes(key_of(spline.type.target, spline.basis[0].order, spline.basis[1].order));
      for (const nurbs::KnotVector& along : spline.basis) add(along.knots);
      add(spline.points);
    }
  }

  std::string bytes_;
};

class MeshSink {
 public:
  static constexpr nurbs::Weights weights = nurbs::Weights::divided;

  MeshSink(mesh::Builder& builder, const nurbs::Patches& patches, bool outlines)
      : builder_(builder),
        projective_texture_(patches.size_of(nurbs::Attribute::texcoord) == 4),
        rgba_(patches.size_of(nurbs::Attribute::color) == 4),
        outlines_(outlines) {}

  void begin(Primitive primitive) const { builder_.begin(primitive); }
  void texcoord(const Point& t) const {
    const float q = projective_texture_ ? t[3] : 1;
    builder_.texcoord({t[0] / q, t[1] / q});
  }
  void color(const Point& values) const {
    if (rgba_) builder_.colour(values);
  }
  void normal(const Point& n) const { builder_.normal({n[0], n[1], n[2]}); }
  void vertex(std::span<const float> p) const { builder_.vertex({p[0], p[1], p[2]}); }
  void end() const { outlines_ ? builder_.end_as_outline() : builder_.end(); }

 private:
  mesh::Builder& builder_;
  bool projective_texture_;
  bool rgba_;  // and not a colour index
  bool outlines_;
};

}  // namespace

nurbs::SamplingMatrices sampling_matrices(const Context& context) {
  return {context.matrix_in_effect(Context::modelview),
          context.matrix_in_effect(Context::projection),
          gl::viewport(/*without_context=*/{0, 0, 1024, 1024})};
}

nurbs::Error draw(Context& context, nurbs::Shape shape, const nurbs::Settings& settings) {
  nurbs::Error fault = nurbs::Error::none;
  bool may_cache = true;
  const auto emit = [&](mesh::Builder& builder) {
    const nurbs::Layout layout(std::move(shape), settings);
    fault = layout.error;
    may_cache = fault == nurbs::Error::none;  // since the fault is reported each time
    builder.require_room(layout.least_vertices());
    const bool outlines = !layout.is_curve && settings.display == nurbs::Display::outline_polygon;
    nurbs::deliver(layout, nurbs::Normals::from_map_or_derivatives,
                   MeshSink(builder, layout.patches, outlines),
                   outlines ? nurbs::Strips::as_mesa_calls_back : nurbs::Strips::as_gl_draws);
  };
  const KeyWriter description(shape, settings);
  // As with GL's evaluators, the current attributes come through unchanged.
  const mesh::Vertex current = context.canvas.builder().current;
  const mesh::Attributes inherited = context.canvas.builder().inherited;
  const Error error = context.canvas.draw(description.key(), emit, may_cache);
  context.canvas.builder().current = current;
  context.canvas.builder().inherited = inherited;
  context.raise(error);
  if (error == Error::out_of_memory) throw std::bad_alloc();
  return fault;
}

}  // namespace glung::pipeline
