#include "tools/compare/explain/calls.hpp"

#include <fmt/format.h>

#include <map>

#include "tools/cases/state/watch.hpp"

namespace glung::compare {
namespace {

struct Enum {
  unsigned value;
};

// Shown without quotes.
using Word = std::string_view;

template <class T>
std::string text_of(const T& value) {
  if constexpr (std::is_same_v<T, Enum>) {
    static const std::map<unsigned, const char*> names = {
#include "enum_names.inc"
    };
    const auto name = names.find(value.value);
    return name != names.end() ? name->second : fmt::format("{:#x}", value.value);
  } else if constexpr (std::is_same_v<T, std::string>) {
    return '"' + value + '"';
  } else if constexpr (std::ranges::range<T> && !std::is_convertible_v<T, Word>) {
    constexpr std::size_t longest = 16;
    const auto shown = std::span(value).first(std::min(value.size(), longest));
    return fmt::format("[{}{}]", fmt::join(shown, ", "),
                       value.size() > longest ? fmt::format(", ... {} in all", value.size()) : "");
  } else {
    return fmt::format("{}", value);
  }
}

// A property's value may be a number or an enum.
std::string text_of_property(double value) {
  const bool is_enum = value >= 100'000 && value < 101'000 && value == static_cast<int>(value);
  return is_enum ? text_of(Enum{static_cast<unsigned>(value)}) : text_of(value);
}

// Objects and pointers to results are left out of the arguments.
class Writer {
 public:
  Calls take() {
    constexpr std::ptrdiff_t first = 24, last = 4;
    auto& lines = calls_.lines;
    if (const auto cut = std::ssize(lines) - first - last; cut > 1) {
      lines.erase(lines.begin() + first + 1, lines.end() - last);
      lines[first] = fmt::format("... {} more", cut);
    }
    return std::move(calls_);
  }

  void operator()(const Strings::Job& job) {
    switch (job.call) {
      case Strings::Call::error_string: return work("gluErrorString", Enum{job.code});
      case Strings::Call::get_string: return work("gluGetString", Enum{job.code});
      case Strings::Call::check_extension:
        return work("gluCheckExtension", job.extension, job.extensions);
    }
  }

  void operator()(const Cameras::Job& job) {
    using enum Cameras::Call;
    const auto [a, b, c, d, e, f, g, h, i] = job.arguments;
    call("glLoadMatrixf", job.matrix_before);
    switch (job.call) {
      case look_at: return work("gluLookAt", a, b, c, d, e, f, g, h, i);
      case perspective: return work("gluPerspective", a, b, c, d);
      case ortho_2d: return work("gluOrtho2D", a, b, c, d);
      case pick_matrix: return work("gluPickMatrix", a, b, c, d, job.viewport);
    }
  }

  void operator()(const Projections::Job& job) {
    using enum Projections::Call;
    calls_.lines = {"modelview = " + text_of(job.modelview),
                    "projection = " + text_of(job.projection)};
    const Word matrices = "modelview, projection";
    for (const auto& [x, y, z, w] : job.points) {
      if (job.call == unproject4) {
        work("gluUnProject4", x, y, z, w, matrices, job.viewport, job.depth_near, job.depth_far);
      } else {
        work(job.call == project ? "gluProject" : "gluUnProject", x, y, z, matrices, job.viewport);
      }
    }
  }

  void operator()(const Quadrics::Job& job) {
    using enum Quadrics::Shape;
    if (job.callback != GLU_ERROR) call("gluQuadricCallback", Enum{job.callback}, "NULL");
    call("gluQuadricDrawStyle", Enum{job.draw_style});
    call("gluQuadricNormals", Enum{job.normals});
    call("gluQuadricOrientation", Enum{job.orientation});
    call("gluQuadricTexture", +job.textured);
    const auto [a, b, c, d] = job.sizes;
    switch (job.shape) {
      case cylinder: return work("gluCylinder", a, b, c, job.slices, job.stacks);
      case disk: return work("gluDisk", a, b, job.slices, job.stacks);
      case partial_disk: return work("gluPartialDisk", a, b, job.slices, job.stacks, c, d);
      case sphere: return work("gluSphere", a, job.slices, job.stacks);
    }
  }

  void operator()(const Images::Job& job) {
    const Enum format{job.format}, type{job.type};
    pixel_store("UNPACK", job.unpack);
    if (job.call == Images::Call::scale) {
      pixel_store("PACK", job.pack);
      return work("gluScaleImage", format, job.width, job.height, type, job.pixels, job.out_width,
                  job.out_height, Enum{job.out_type});
    }
    if (job.size_limit > 0) {
      calls_.lines.push_back(fmt::format("GL_MAX_TEXTURE_SIZE = {}", job.size_limit));
    }
    const int sides = cases::images::dimensions(job);
    const std::array size = {job.width, job.height, job.depth};
    const auto sizes = fmt::format("{}", fmt::join(std::span(size).first(sides), ", "));
    const Enum target{job.target}, internal{static_cast<unsigned>(job.internal_format)};
    if (cases::images::has_levels(job)) {
      work(fmt::format("gluBuild{}DMipmapLevels", sides), target, internal, Word(sizes), format,
           type, job.level, job.base, job.max, job.pixels);
    } else {
      work(fmt::format("gluBuild{}DMipmaps", sides), target, internal, Word(sizes), format, type,
           job.pixels);
    }
  }

  void operator()(const Tessellations::Job& job) {
    calls_.chief = "gluNewTess";
    for (const auto& step : job.steps) (*this)(step);
  }

  void operator()(const Nurbs::Job& job) {
    calls_.chief = "gluNewNurbsRenderer";
    if (const Nurbs::View& view = job.view; encode(view) != encode(Nurbs::View{})) {
      calls_.lines = {"GL_MODELVIEW_MATRIX = " + text_of(view.modelview),
                      "GL_PROJECTION_MATRIX = " + text_of(view.projection),
                      "GL_VIEWPORT = " + text_of(view.viewport)};
    }
    for (const auto& step : job.steps) (*this)(step);
  }

 private:
  void operator()(const Tessellations::Step& step) {
    using enum Tessellations::Call;
    const Enum which{step.which};
    const auto [x, y, z] = step.values;
    switch (step.call) {
      case callback: return call("gluTessCallback", which, x != 0 ? "function" : "NULL");
      case property: return call("gluTessProperty", which, Word(text_of_property(x)));
      case get_property: return call("gluGetTessProperty", which);
      case normal: return call("gluTessNormal", x, y, z);
      case begin_polygon: return call("gluTessBeginPolygon");
      case begin_contour: return call("gluTessBeginContour");
      case vertex: return call("gluTessVertex", step.values);
      case end_contour: return call("gluTessEndContour");
      case end_polygon: return work("gluTessEndPolygon");
      case old_begin_polygon: return call("gluBeginPolygon");
      case old_next_contour: return call("gluNextContour", which);
      case old_end_polygon: return work("gluEndPolygon");
    }
  }

  void operator()(const Nurbs::Step& step) {
    using enum Nurbs::Entry;
    const Enum name{step.name};
    const Nurbs::Direction &u = step.u, &v = step.v;
    const Nurbs::View view = step.view.value_or(Nurbs::View{});
    switch (step.entry) {
      case property: return call("gluNurbsProperty", name, Word(text_of_property(step.value)));
      case get_property: return call("gluGetNurbsProperty", name);
      case callback: return call("gluNurbsCallback", name, step.value != 0 ? "function" : "NULL");
      case callback_data: return call("gluNurbsCallbackData", "data");
      case callback_data_ext: return call("gluNurbsCallbackDataEXT", "data");
      case load_matrices:
        return call("gluLoadSamplingMatrices", view.modelview, view.projection, view.viewport);
      case begin_curve: return call("gluBeginCurve");
      case curve:
        if (calls_.chief != "gluNurbsSurface") calls_.chief = "gluNurbsCurve";
        return call("gluNurbsCurve", u.knots.size(), u.knots, u.stride, step.points, u.order, name);
      case end_curve: return call("gluEndCurve");
      case begin_surface: return call("gluBeginSurface");
      case surface:
        return work("gluNurbsSurface", u.knots.size(), u.knots, v.knots.size(), v.knots, u.stride,
                    v.stride, step.points, u.order, v.order, name);
      case end_surface: return call("gluEndSurface");
      case begin_trim: return call("gluBeginTrim");
      case polyline: return call("gluPwlCurve", step.count, step.points, u.stride, name);
      case end_trim: return call("gluEndTrim");
    }
  }

  void pixel_store(const char* direction, const Images::PixelStore& store) {
    using Modes = std::array<int, 8>;
    constexpr std::array names = {"ALIGNMENT",    "ROW_LENGTH",  "SKIP_ROWS",  "SKIP_PIXELS",
                                  "IMAGE_HEIGHT", "SKIP_IMAGES", "SWAP_BYTES", "LSB_FIRST"};
    constexpr auto defaults = std::bit_cast<Modes>(Images::PixelStore{});
    const auto modes = std::bit_cast<Modes>(store);
    for (std::size_t i = 0; i < modes.size(); ++i) {
      if (modes[i] == defaults[i]) continue;
      call("glPixelStorei", Word(fmt::format("GL_{}_{}", direction, names[i])), modes[i]);
    }
  }

  void call(Word name, const auto&... arguments) {
    const std::vector<std::string> texts = {text_of(arguments)...};
    calls_.lines.push_back(fmt::format("{}({})", name, fmt::join(texts, ", ")));
  }

  void work(Word name, const auto&... arguments) {
    calls_.chief = name;
    call(name, arguments...);
  }

  Calls calls_;
};

}  // namespace

Calls calls_of(const Job& job) {
  Writer writer;
  std::visit(writer, job);
  return writer.take();
}

std::optional<std::string> state_left_by(const harness::Trace& trace) {
  const harness::Event& event = first_named(trace, cases::state_event);
  const double name = number_at(event, 0);
  if (!(name >= 0 && name < 0x10000)) return std::nullopt;
  std::vector<float> values;
  for (std::size_t i = 1; i < event.values.size(); ++i) {
    values.push_back(static_cast<float>(number_at(event, i)));
  }
  const std::string text = text_of(Enum{static_cast<unsigned>(name)});
  return values.empty() ? "raises " + text : "leaves " + text + " at " + text_of(values);
}

}  // namespace glung::compare
