#include "tools/cases/tessellation/stream.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "base/vec.hpp"

namespace glung::cases {
namespace {

using harness::Event;

bool has_right_data(const TessellatorModel& model, const Event& event) {
  constexpr std::array<std::pair<std::string_view, unsigned>, 5> callbacks = {{
      {"begin", GLU_TESS_BEGIN},
      {"vertex", GLU_TESS_VERTEX},
      {"end", GLU_TESS_END},
      {"edge flag", GLU_TESS_EDGE_FLAG},
      {"combine", GLU_TESS_COMBINE},
  }};
  const std::size_t place = event.values.size() - (event.name == "combine" ? 2 : 1);
  return std::ranges::all_of(callbacks, [&](const auto& callback) {
    const auto [name, which] = callback;
    return event.name != name ||
           (model.has_callback(which) &&
            number(event, place) == (model.takes_data(which) ? model.data : -1));
  });
}

// Each new vertex has to be the mean of its sources, by its weights.
bool has_sound_combinations(const TessellatorModel& model, std::span<const Event> events) {
  const auto vector = [](Position p) { return Vec3d{p[0], p[1], p[2]}; };
  const double size = model.oracle().diagonal();
  std::map<double, Position> known = model.vertices;
  for (const Event& event : events) {
    if (event.name != "combine") continue;
    const Combination call(event);
    Vec3d sum{};
    double total = 0;
    bool is_traceable = true;
    for (std::size_t k = 0; k < 4; ++k) {
      if (!(call.weights[k] >= 0) || std::isnan(call.sources[k])) return false;
      if (call.weights[k] == 0) continue;
      // A crossing for which the caller gave no data is null.
      const auto source = known.find(call.sources[k]);
      if (source == known.end() && call.sources[k] != 0) return false;
      is_traceable &= source != known.end();
      if (is_traceable) sum = sum + vector(source->second) * call.weights[k];
      total += call.weights[k];
    }
    const Vec3d at = vector(position(event, 0));
    const double reach = std::max(size, magnitude(at));
    const double play = std::min(3e-4 * size, 1e-5 * reach) + 1e-14 * reach;
    // Mesa does not divide by the total, which floats leave a little off 1.
    const bool is_mean = std::min(magnitude(sum - at), magnitude(sum / total - at)) <= play;
    // Vertices that are merged may lie apart along the normal.
    const bool is_first = call.is_merge() && is_traceable && known.contains(call.sources[0]) &&
                          magnitude(vector(known[call.sources[0]]) - at) <= play;
    if (!(std::abs(total - 1) < 1e-5) || (is_traceable && !is_mean && !is_first)) return false;
    if (call.made > 0) known[call.made] = position(event, 0);
  }
  return true;
}

bool has_whole_primitives(const TessellatorModel& model, const harness::Trace& events) {
  bool is_open = false;
  double mode = 0;
  std::size_t count = 0;
  for (const Event& event : events) {
    if (event.name == "begin") {
      mode = number(event, 0);
      const bool is_shared = mode == GL_TRIANGLE_FAN || mode == GL_TRIANGLE_STRIP;
      const bool is_due = model.boundary_only
                              ? mode == GL_LINE_LOOP
                              : mode == GL_TRIANGLES || (is_shared && !model.flags_edges);
      if (std::exchange(is_open, true) || !is_due) return false;
      count = 0;
    } else if (event.name == "vertex") {
      if (!is_open) return false;
      ++count;
    } else if (event.name == "end") {
      const bool is_whole =
          mode == GL_LINE_LOOP || (count >= 3 && (mode != GL_TRIANGLES || count % 3 == 0));
      if (!std::exchange(is_open, false) || !is_whole) return false;
    }
  }
  return !is_open;
}

// A side is flagged if, and only if, no triangle has it the other way round.
bool has_right_flags(std::span<const Event> events) {
  struct Corner {
    double vertex;
    bool is_flagged;
  };
  std::vector<Corner> corners;
  std::optional<bool> flag;
  for (const Event& event : events) {
    if (event.name == "edge flag") flag = number(event, 0) != 0;
    if (event.name != "vertex") continue;
    if (!flag || std::isnan(number(event, 0))) return false;
    corners.push_back({number(event, 0), *flag});
  }
  // How many are unflagged, and how many flagged.
  std::map<std::pair<double, double>, std::array<int, 2>> sides;
  for (std::size_t i = 0; i < corners.size() / 3 * 3; ++i) {
    const Corner& next = corners[i % 3 == 2 ? i - 2 : i + 1];
    ++sides[{corners[i].vertex, next.vertex}][corners[i].is_flagged ? 1 : 0];
  }
  return std::ranges::all_of(sides, [&](const auto& side) {
    const auto twin = sides.find({side.first.second, side.first.first});
    const auto opposite = twin == sides.end() ? std::array{0, 0} : twin->second;
    return side.second[0] == opposite[0] && side.second[1] * opposite[1] == 0;
  });
}

}  // namespace

harness::Trace framed(const TessellatorModel& model, std::span<const Event> events) {
  harness::Trace all;
  bool is_open = false;
  const auto close = [&] {
    if (is_open && !model.has_callback(GLU_TESS_END)) log(all, "end");
  };
  for (const Event& event : events) {
    if (event.name == "begin") close();
    if (event.name == "vertex" && !is_open && !model.has_callback(GLU_TESS_BEGIN)) {
      log(all, "begin", model.boundary_only ? GL_LINE_LOOP : GL_TRIANGLES);
    }
    all.push_back(event);
    is_open = event.name == "begin" || event.name == "vertex" || (is_open && event.name != "end");
  }
  close();
  return all;
}

const char* fault_in_stream(const Tessellations::Job& job, const TessellatorModel& model,
                            std::span<const Event> events) {
  const bool draws = !first_named(events, "vertex").name.empty();
  for (const Event& event : events) {
    if (!has_right_data(model, event)) return "a callback gets the wrong data";
    if (event.name == "runaway") return "it makes crossings without end";
    if (event.name == "error" && number(event, 0) == GLU_TESS_NEED_COMBINE_CALLBACK &&
        (draws || can_combine(job, model))) {
      return "it asks for a combine callback without need";
    }
  }
  if (!has_whole_primitives(model, framed(model, events))) {
    return "a primitive is of the wrong kind, or not whole";
  }
  if (model.flags_edges && !model.boundary_only && !has_right_flags(events)) {
    return "the edge flags do not mark the border";
  }
  return has_sound_combinations(model, events) ? nullptr
                                               : "a new vertex is not the mean of its sources";
}

}  // namespace glung::cases
