// Display lists. A list is a sequence of commands; its vertices are compiled into buffers.
#include <cstring>

#include "legacy/draw/draw.hpp"
#include "legacy/handlers.hpp"

namespace glung::legacy {
namespace {

// Whole primitives with the attributes set among them. Each attribute is either set before the
// first vertex, or takes its value from the caller.
struct Segment {
  Segment(Geometry geometry, Context& c, const Attributes& last, unsigned which)
      : stored(c, std::move(geometry)), values(last), is_set(which) {}

  void run(Context& c) const {
    if (c.open_run) return c.raise(GL_INVALID_OPERATION);
    c.flush();
    draw(c, stored);
    for (int which = 0; which < attribute::count; ++which) {
      if ((is_set >> which & 1) != 0) c.current[which] = values[which];
    }
  }

  StoredGeometry stored;
  Attributes values;
  unsigned is_set;
};

// The length of the primitive with which the steps begin, if it is whole and sets no attribute for
// the first time after its first vertex. Otherwise 0. Adds the attributes that it sets.
std::size_t storable_length(std::span<const Step> steps, unsigned& is_set) {
  unsigned with_these = is_set;
  bool has_vertex = false;
  for (std::size_t i = 1; i < steps.size() && steps[0].what == Step::begin; ++i) {
    const int what = steps[i].what;
    if (what == Step::end) {
      is_set = with_these;
      return i + 1;
    }
    if (what == Step::begin) break;
    has_vertex |= what == attribute::position;
    if (has_vertex && what != attribute::position && (with_these >> what & 1) == 0) break;
    with_these |= 1U << what;
  }
  return 0;
}

class Compiler {
 public:
  Compiler(Context& c, List& list) : c_(c), list_(list) {}

  void compile(std::span<const Step> steps) {
    while (!steps.empty()) {
      unsigned with_primitive = is_set_;
      const std::size_t length = storable_length(steps, with_primitive);
      if (length > 0) {
        add_primitive(steps.first(length), with_primitive);
      } else {
        add_loose(steps[0]);
      }
      steps = steps.subspan(std::max<std::size_t>(length, 1));
    }
    close_segment();
    close_loose();
  }

 private:
  void add_primitive(std::span<const Step> steps, unsigned is_set) {
    close_loose();
    is_set |= 1U << attribute::position;
    if (geometry_.varying != is_set) close_segment();
    geometry_.varying = is_set;
    Attributes values = values_;
    const auto first = static_cast<Index>(geometry_.size());
    for (const Step& step : steps.subspan(1, steps.size() - 2)) {
      values[step.what] = step.value;
      if (step.what == attribute::position) geometry_.add(values);
    }
    if (steps[0].value[1] != Step::keeps_current)
      std::tie(values_, is_set_) = std::pair(values, is_set);
    const auto primitive = static_cast<Primitive>(static_cast<unsigned>(steps[0].value[0]));
    geometry_.runs.push_back({primitive, first, static_cast<Index>(geometry_.size()) - first});
  }

  // Such a step is replayed as it is, unless it is an attribute that the open segment can carry.
  void add_loose(const Step& step) {
    const bool is_attribute = step.what != attribute::position && step.what < attribute::count;
    if (!is_attribute) close_segment();
    if (is_attribute) {
      values_[step.what] = step.value;
      is_set_ |= 1U << step.what;
    }
    if (geometry_.runs.empty()) loose_.push_back(step);
  }

  void close_segment() {
    if (geometry_.runs.empty()) return;
    const auto segment = std::make_shared<Segment>(std::move(geometry_), c_, values_, is_set_);
    list_.emplace_back([segment](Context& caller) { segment->run(caller); });
    geometry_ = {};
  }

  void close_loose() {
    if (loose_.empty()) return;
    list_.emplace_back([steps = std::exchange(loose_, {})](Context& caller) {
      for (const Step& step : steps) execute(caller, step.what, step.value);
    });
  }

  Context& c_;
  List& list_;
  Attributes values_ = initial_attributes;
  unsigned is_set_ = 0;
  Geometry geometry_;
  std::vector<Step> loose_;
};

void compile_steps(Context& c) {
  Compiler(c, c.recording->list).compile(std::exchange(c.recording->steps, {}));
}

GLuint list_name(GLenum type, const GLubyte* bytes) {
  const auto as = [&]<class T>(T value) {
    std::memcpy(&value, bytes, sizeof value);
    if constexpr (std::is_floating_point_v<T>)
      return static_cast<GLuint>(std::abs(value) < 0x1p31F ? static_cast<GLint>(value) : 0);
    else
      return static_cast<GLuint>(value);
  };
  switch (type) {
    case GL_BYTE: return as(GLbyte());
    case GL_SHORT: return as(GLshort());
    case GL_UNSIGNED_SHORT: return as(GLushort());
    case GL_INT:
    case GL_UNSIGNED_INT: return as(GLuint());
    case GL_FLOAT: return as(GLfloat());
    default:
      GLuint name = 0;
      for (int i = 0; i < list_name_size(type); ++i) name = name << 8 | bytes[i];
      return name;
  }
}

}  // namespace

void record(Context& c, Command command) {
  compile_steps(c);
  c.recording->list.push_back(std::move(command));
}

void new_list(Context& c, GLuint name, GLenum mode) {
  if (c.recording) return c.raise(GL_INVALID_OPERATION);
  if (name == 0) return c.raise(GL_INVALID_VALUE);
  if (mode != GL_COMPILE && mode != GL_COMPILE_AND_EXECUTE) return c.raise(GL_INVALID_ENUM);
  c.recording = Recording{name, mode == GL_COMPILE_AND_EXECUTE};
}

void end_list(Context& c) {
  if (!c.recording) return c.raise(GL_INVALID_OPERATION);
  // If memory fails, the list keeps its old commands.
  Recording recording = *std::exchange(c.recording, std::nullopt);
  Compiler(c, recording.list).compile(recording.steps);
  auto list = std::make_shared<const List>(std::move(recording.list));
  const std::lock_guard lock(c.shared->mutex);
  c.shared->lists[recording.name] = std::move(list);
}

void call_list(Context& c, GLuint name) {
  std::shared_ptr<const List> list;
  {
    const std::lock_guard lock(c.shared->mutex);
    if (const auto found = c.shared->lists.find(name); found != c.shared->lists.end())
      list = found->second;
  }
  if (list == nullptr || c.list_depth == max_list_nesting) return;
  ++c.list_depth;
  for (const Command& command : *list) {
    try {
      command(c);
    } catch (const std::bad_alloc&) {
      c.raise(GL_OUT_OF_MEMORY);
    }
  }
  --c.list_depth;
}

int list_name_size(GLenum type) {
  constexpr std::array sizes = {1, 1, 2, 2, 4, 4, 4, 2, 3, 4};  // from GL_BYTE to GL_4_BYTES
  const auto index = index_among(type, GL_BYTE, sizes.size());
  return index ? sizes[*index] : 0;
}

void call_lists(Context& c, GLsizei count, GLenum type, const void* names) {
  const std::size_t size = list_name_size(type);
  if (size == 0) return c.raise(GL_INVALID_ENUM);
  if (count < 0) return c.raise(GL_INVALID_VALUE);
  const GLuint base = c.list_base;
  for (int i = 0; i < count && names != nullptr; ++i) {
    call_list(c, base + list_name(type, static_cast<const GLubyte*>(names) + i * size));
  }
}

void list_base(Context& c, GLuint base) {
  c.list_base = base;
}

GLuint gen_lists(Context& c, GLsizei count) {
  constexpr int most_at_once = 1 << 24;
  if (count < 0) c.raise(GL_INVALID_VALUE);
  if (count > most_at_once) c.raise(GL_OUT_OF_MEMORY);
  if (count <= 0 || count > most_at_once) return 0;
  const std::lock_guard lock(c.shared->mutex);
  auto& lists = c.shared->lists;
  const auto size = static_cast<GLuint>(count);
  // After the highest name or, if there is no room there, in the first gap.
  GLuint last_used = lists.empty() ? 0 : lists.rbegin()->first;
  if (last_used > ~size) {
    last_used = 0;
    for (auto entry = lists.begin(); entry != lists.end() && entry->first - last_used <= size;
         ++entry)
      last_used = entry->first;
    if (last_used > ~size) return 0;
  }
  for (GLuint i = 1; i <= size; ++i) lists[last_used + i] = nullptr;
  return last_used + 1;
}

void delete_lists(Context& c, GLuint first, GLsizei count) {
  if (count < 0) return c.raise(GL_INVALID_VALUE);
  const std::lock_guard lock(c.shared->mutex);
  auto& lists = c.shared->lists;
  for (auto entry = lists.lower_bound(first);
       entry != lists.end() && entry->first - first < static_cast<GLuint>(count);) {
    entry = lists.erase(entry);
  }
}

GLboolean is_list(Context& c, GLuint name) {
  const std::lock_guard lock(c.shared->mutex);
  return c.shared->lists.contains(name);
}

}  // namespace glung::legacy
