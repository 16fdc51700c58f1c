#include "glu/nurbs_call.hpp"

#include <optional>
#include <utility>

#include "gl/evaluators.hpp"
#include "nurbs/mesh/deliver.hpp"
#include "pipeline/nurbs.hpp"

namespace glung::nurbs {
namespace {

// The sink of tessellator mode. Callbacks may write to their arrays, so each gets a copy.
class CallbackSink {
 public:
  static constexpr Weights weights = Weights::divided;

  CallbackSink(const Callbacks& callbacks, bool& in_callback)
      : callbacks_(callbacks), in_callback_(in_callback) {}

  [[nodiscard]] bool wants_normals() const {
    constexpr auto index = static_cast<std::size_t>(Callback::normal);
    return callbacks_.plain[index] != nullptr || callbacks_.with_data[index] != nullptr;
  }

  // Nothing of ours allocates inside a primitive.
  void begin(Primitive primitive) const {
    in_callback_ = true;
    call(Callback::begin, static_cast<GLenum>(primitive));
  }
  void texcoord(Point values) const { call(Callback::texcoord, values.data()); }
  void color(Point values) const { call(Callback::color, values.data()); }
  void normal(Point values) const { call(Callback::normal, values.data()); }
  void vertex(decltype(Vertex::position) values) const { call(Callback::vertex, values.data()); }
  void end() const {
    call(Callback::end);
    in_callback_ = false;
  }

 private:
  template <class... Args>
  [[gnu::always_inline]] void call(Callback which, Args... args) const {
    const auto index = static_cast<std::size_t>(which);
    if (const _GLUfuncptr with_data = callbacks_.with_data[index]) [[unlikely]] {
      reinterpret_cast<void(GLAPIENTRY*)(Args..., void*)>(with_data)(args..., callbacks_.data);
    } else if (const _GLUfuncptr plain = callbacks_.plain[index]) [[likely]] {
      reinterpret_cast<void(GLAPIENTRY*)(Args...)>(plain)(args...);
    }
  }

  const Callbacks& callbacks_;
  bool& in_callback_;
};

// gluPickMatrix magnifies the scene a hundredfold or more, and tolerances in pixels then ask for
// that many times the vertices, squared. What cannot be hit is therefore culled.
Settings settings_for_gl(const GLUnurbs& nurbs) {
  Settings settings = nurbs.settings;
  if (!nurbs.loads_matrices() || settings.culling) return settings;
  if (const std::optional<Matrix4f> volume = gl::picking_volume()) {
    settings.culling = true;
    settings.to_clip = *volume;
  }
  return settings;
}

}  // namespace

void Call::report(Error error) {
  in_callback_ = true;
  nurbs_.report(error == Error::too_fine ? GLU_OUT_OF_MEMORY
                                         : GLU_NURBS_ERROR1 - 1 + static_cast<GLenum>(error));
  in_callback_ = false;
}

void Call::shape_begins() {
  if (!nurbs_.loads_matrices()) return;
  const pipeline::Context* const context = pipeline::current();
  nurbs_.load(context != nullptr ? pipeline::sampling_matrices(*context) : gl::sampling_matrices());
}

void Call::draw(Shape shape) {
  Error error = Error::none;
  if (nurbs_.calls_back) {
    const Layout layout(std::move(shape), nurbs_.settings);
    const CallbackSink sink(nurbs_.callbacks, in_callback_);
    const auto normals =
        sink.wants_normals() ? Normals::from_map_or_derivatives : Normals::from_map;
    deliver(layout, normals, sink, Strips::as_mesa_calls_back);
    error = layout.error;
  } else if (pipeline::Context* const context = pipeline::current()) {
    error = pipeline::draw(*context, std::move(shape), nurbs_.settings);
  } else {
    const Layout layout(std::move(shape), settings_for_gl(nurbs_));
    gl::draw(layout);
    error = layout.error;
  }
  if (error != Error::none) report(error);
}

}  // namespace glung::nurbs
