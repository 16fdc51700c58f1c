#include "tools/cases/nurbs/drawing.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>
#include <string_view>
#include <utility>
#include <variant>

#include "tools/cases/nurbs/samples.hpp"
#include "tools/cases/nurbs/winding.hpp"
#include "tools/harness/opengl.hpp"

namespace glung::cases::nurbs {
namespace {

using harness::Event;

// A trace from a file may ask for any number of samples in one call.
constexpr std::size_t most_samples = std::size_t{1} << 23;

// Zero for a value that is missing or no number.
double number(const Event& event, std::size_t index) {
  if (index >= event.values.size()) return 0;
  return std::visit(
      []<class T>(const T& value) {
        if constexpr (std::is_arithmetic_v<T>) return static_cast<double>(value);
        return 0.0;
      },
      event.values[index]);
}

int integer(const Event& event, std::size_t index) {
  const double value = number(event, index);
  return std::abs(value) < 1e9 ? static_cast<int>(value) : 0;
}

float real(const Event& event, std::size_t index) {
  return static_cast<float>(number(event, index));
}

// As GL specifies glMapGrid.
struct Grid {
  int cells = 1;
  float first = 0, last = 1;

  float operator[](int i) const {
    const float step = (last - first) / static_cast<float>(cells);
    return i == cells ? last : first + static_cast<float>(i) * step;
  }
};

Grid grid_at(const Event& event, std::size_t index) {
  return {integer(event, index), real(event, index + 1), real(event, index + 2)};
}

// The Bézier net of a glMap call.
Step loaded_map(const Event& event, bool surface) {
  const auto direction = [&](std::size_t index, int stride) {
    const int order = std::clamp(integer(event, index + 2), 0, 100);
    Nurbs::Direction along{std::vector(order, real(event, index)), order, stride};
    along.knots.resize(2 * along.knots.size(), real(event, index + 1));
    return along;
  };
  Step map{surface ? Entry::surface : Entry::curve, static_cast<unsigned>(integer(event, 0))};
  if (surface) map.v = direction(4, size_of(map.name));
  map.u = direction(1, size_of(map.name) * (surface ? map.v.order : 1));
  for (std::size_t i = surface ? 7 : 4; i < event.values.size(); ++i)
    map.points.push_back(real(event, i));
  return map;
}

// By attribute.
constexpr std::array<std::string_view, attribute_count> vertex_calls{"glTexCoord4f", "glColor4f",
                                                                     "glNormal3f", "glVertex4f"};
constexpr std::string_view list_begins = "in a list", list_ends = "end of the list";

// Plays GL's part, and the callbacks', for one step.
class Plotter {
 public:
  explicit Plotter(Drawing& drawing) : drawing_(&drawing) {}

  // False for an event that is neither a GL call nor a geometry callback.
  bool play(const Event& event) {
    if (!event.name.starts_with("gl")) return play_callback(event);
    const std::string_view name = event.name;
    if (name == "glBegin") begin(integer(event, 0));
    if (name == "glEnd") end();
    if (name == "glMap1f" || name == "glMap2f") load(loaded_map(event, name == "glMap2f"));
    if (name.starts_with("glMapGrid")) grid_ = {grid_at(event, 0), grid_at(event, 3)};
    if (name.starts_with("glEvalCoord")) evaluate(number(event, 0), number(event, 1));
    if (name == "glEvalPoint1") evaluate(grid_[0][integer(event, 0)], 0);
    if (name == "glEvalPoint2") evaluate(grid_[0][integer(event, 0)], grid_[1][integer(event, 1)]);
    if (name == "glEvalMesh1") evaluate_line(integer(event, 1), integer(event, 2));
    if (name == "glEvalMesh2") evaluate_mesh(event);
    if (name == "glIndexf") take_value(color, event);
    if (const auto call = std::ranges::find(vertex_calls, name); call != vertex_calls.end())
      take_value(static_cast<Attribute>(call - vertex_calls.begin()), event);
    return name != "glGetError";
  }

 private:
  bool play_callback(const Event& event) {
    constexpr std::array<std::string_view, 6> names{"texcoord", "color", "normal",
                                                    "vertex",   "begin", "end"};
    const auto which = std::ranges::find(names, event.name) - names.begin();
    if (which == std::ssize(names)) return false;
    const auto is_float = [](const harness::Value& value) {
      return std::holds_alternative<float>(value);
    };
    const auto floats = static_cast<std::size_t>(std::ranges::count_if(event.values, is_float));
    const std::size_t data = event.name == "begin" ? 1 : floats;
    drawing_->callbacks.insert(data < event.values.size()
                                   ? event.name + " " + std::to_string(integer(event, data))
                                   : event.name);
    if (event.name == "begin") begin(integer(event, 0));
    if (event.name == "end") end();
    if (which >= attribute_count) return true;

    Coordinates& values = next_.values[which];
    for (std::size_t i = 0; i < std::min(floats, values.size()); ++i) values[i] = number(event, i);
    if (which != position) return true;
    if (floats != 4) values[3] = 1;
    if (floats == 5) next_.at = {number(event, 3), number(event, 4)};
    drawing_->samples.push_back(std::exchange(next_, {}));
    return true;
  }

  void take_value(Attribute attribute, const Event& call) {
    Coordinates& values = next_.values[attribute];
    const double weight = attribute == position ? number(call, 3) : 1;
    for (std::size_t i = 0; i < values.size(); ++i) values[i] = number(call, i) / weight;
    if (attribute == position) drawing_->samples.push_back(std::exchange(next_, {}));
  }

  void load(Step map) {
    const Attribute attribute = attribute_of(map.name);
    if (attribute != attribute_count && is_spline(map)) maps_[attribute] = std::move(map);
  }

  bool evaluate(double u, double v) {
    drawing_->is_cut_short = drawing_->samples.size() >= most_samples;
    if (drawing_->is_cut_short) return false;
    Sample& sample = drawing_->samples.emplace_back();
    sample.at = {u, v};
    for (std::size_t i = 0; i < maps_.size(); ++i) {
      if (const auto& map = maps_[i]) sample.values[i] = value_at(*map, {u, v});
    }
    return true;
  }

  void evaluate_line(int first, int last) {
    begin(GL_LINE_STRIP);
    for (int i = first; i <= last && evaluate(grid_[0][i], 0);) ++i;
    end();
  }

  void evaluate_mesh(const Event& call) {
    if (integer(call, 1) > integer(call, 2)) return;
    for (int j = integer(call, 3); j < integer(call, 4); ++j) {
      begin(GL_QUAD_STRIP);
      for (int i = integer(call, 1); i <= integer(call, 2); ++i) {
        if (!evaluate(grid_[0][i], grid_[1][j]) || !evaluate(grid_[0][i], grid_[1][j + 1])) return;
      }
      end();
    }
  }

  void begin(int primitive) {
    primitive_ = primitive;
    first_ = drawing_->samples.size();
  }

  void end() {
    drawing_->join(primitive_, first_);
    first_ = drawing_->samples.size();
  }

  Drawing* drawing_;
  std::array<std::optional<Step>, attribute_count> maps_;
  std::array<Grid, 2> grid_;
  Sample next_;
  int primitive_ = GL_POINTS;
  std::size_t first_ = 0;
};

// A value that is its twin's but for rounding is taken for that, as what a driver works out would
// be. Any other stays, for the judge to find. Only the picture shows automatic normals.
void take_twins(Drawing& sent, Drawing listed, bool has_auto_normal) {
  if (!sent.callbacks.empty() || sent.samples.empty() || sent.samples[0].at ||
      sent.triangles.size() != listed.triangles.size() ||
      sent.segments.size() != listed.segments.size())
    return;
  const std::vector<Sample> twins = listed.samples;
  for (const Attribute which : {texcoord, color, normal, position}) {
    double size = 0;
    for (const Sample& twin : twins) {
      for (const double value : twin.values[which]) size = std::max(size, std::abs(value));
    }
    if (which == normal && (has_auto_normal || size == 0)) continue;
    const auto is_close = [&](double a, double b) {
      return a == b || std::abs(a - b) <= sample_tolerance * size || !std::isfinite(b);
    };
    const auto check = [&](std::size_t own, std::size_t twin) {
      const Coordinates& expected = twins[twin].values[which];
      Coordinates value = sent.samples[own].values[which];
      if (which == texcoord && expected[3] == 0 && value[3] == 1) value[3] = 0;  // GL fills it in
      if (!std::ranges::equal(value, expected, is_close))
        listed.samples[twin].values[which] = value;
    };
    for (std::size_t i = 0; i < 3 * sent.triangles.size(); ++i)
      check(sent.triangles[i / 3][i % 3], listed.triangles[i / 3][i % 3]);
    for (std::size_t i = 0; i < 2 * sent.segments.size(); ++i)
      check(sent.segments[i / 2][i % 2], listed.segments[i / 2][i % 2]);
  }
  sent = std::move(listed);
}

}  // namespace

PlaceKey key_of(Vec2d at) {
  // Adding zero takes the sign from a zero.
  return std::bit_cast<PlaceKey>(std::array{at.x + 0.0, at.y + 0.0});
}

void Drawing::join(GLenum primitive, std::size_t first) {
  for (std::size_t i = first; i < samples.size(); ++i) {
    const std::size_t n = i - first;
    if (primitive == GL_LINE_STRIP && n >= 1) segments.push_back({i - 1, i});
    if (primitive == GL_TRIANGLES && n % 3 == 2) triangles.push_back({i - 2, i - 1, i});
    if (primitive == GL_TRIANGLE_FAN && n >= 2) triangles.push_back({first, i - 1, i});
    if ((primitive == GL_QUAD_STRIP || primitive == GL_TRIANGLE_STRIP) && n >= 2)
      triangles.push_back({i - 2 + n % 2, i - 1 - n % 2, i});
  }
}

std::array<Vec2d, 3> Drawing::corners(const Triangle& triangle) const {
  const auto& [a, b, c] = triangle;
  return {samples[a].place(), samples[b].place(), samples[c].place()};
}

std::array<PlaceKey, 3> Drawing::key(const Triangle& triangle) const {
  const auto [a, b, c] = corners(triangle);
  std::array keys{key_of(a), key_of(b), key_of(c)};
  std::ranges::sort(keys);
  return keys;
}

std::set<std::array<PlaceKey, 3>> Drawing::keys_of_triangles() const {
  std::set<std::array<PlaceKey, 3>> keys;
  for (const Triangle& triangle : triangles) keys.insert(key(triangle));
  return keys;
}

double Drawing::area(const Triangle& triangle) const {
  const auto [a, b, c] = corners(triangle);
  return ((b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x)) / 2;
}

double Drawing::area() const {
  double sum = 0;
  for (const auto& triangle : triangles) sum += area(triangle);
  return sum;
}

double Drawing::area_of_flat() const {
  return 1e-3 * area() / static_cast<double>(triangles.size());
}

std::ptrdiff_t Drawing::count_of_not_flat() const {
  const double flat = area_of_flat();
  return std::ranges::count_if(triangles,
                               [&](const auto& triangle) { return area(triangle) > flat; });
}

Vec2d Drawing::point_within(const Triangle& triangle) const {
  // Off the centre, which in a regular mesh may lie on another mesh's edge.
  const auto [a, b, c] = corners(triangle);
  return a * 0.3137 + b * 0.3301 + c * 0.3562;
}

int Drawing::layers_at(Vec2d point) const {
  std::vector<Line> lines;
  for (const auto& [from, to] : border())
    lines.push_back({samples[from].place(), samples[to].place()});
  return Winding(lines, {{0, 0}, {1, 1}}).round(point);
}

std::vector<Drawing::Edge> Drawing::border() const {
  const auto ends = [&](std::size_t from, std::size_t to) {
    return std::pair(key_of(samples[from].place()), key_of(samples[to].place()));
  };
  std::multimap<std::pair<PlaceKey, PlaceKey>, Edge> unpaired;
  for_each_edge([&](std::size_t from, std::size_t to) {
    if (!unpaired.extract(ends(to, from))) unpaired.emplace(ends(from, to), Edge{from, to});
  });
  std::vector<Edge> edges;
  edges.reserve(unpaired.size());
  for (const auto& entry : unpaired) edges.push_back(entry.second);
  return edges;
}

void run_for_drawing(harness::Trace& trace, const std::function<void()>& script) {
  const std::size_t first = trace.size();
  script();
  if (std::ranges::count(std::span(trace).subspan(first), vertex_calls[position], &Event::name) ==
      0)
    return;
  log(trace, list_begins);
  const GLuint list = glGenLists(1);
  glNewList(list, GL_COMPILE);
  script();
  glEndList();
  glDeleteLists(list, 1);
  log(trace, list_ends);
}

Observation observe(const Nurbs::Job& job, const harness::Trace& trace) {
  Observation seen{
      std::vector<Drawing>(job.steps.size()), std::vector<Drawing>(job.steps.size()), {}};
  std::vector<Drawing> listed;  // empty outside a list
  std::optional<Plotter> plotter;
  bool in_control = false;
  for (const Event& event : trace) {
    in_control |= event.name == "control";
    std::vector<Drawing>& drawings = in_control ? seen.controls : seen.drawings;
    if (event.name == list_begins || event.name == list_ends) {
      plotter.reset();
      for (std::size_t i = 0; i < listed.size(); ++i)
        take_twins(drawings[i], std::move(listed[i]), job.rendered);
      listed.assign(event.name == list_begins ? job.steps.size() : 0, {});
      continue;
    }
    const auto step = static_cast<std::size_t>(integer(event, 0));
    if (event.name == "step" && step < job.steps.size())
      plotter.emplace((listed.empty() ? drawings : listed)[step]);
    if ((!plotter || !plotter->play(event)) && !in_control && listed.empty())
      seen.rest.push_back(event);
  }
  return seen;
}

}  // namespace glung::cases::nurbs
