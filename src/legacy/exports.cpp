// The exported GL commands. generate.py writes them, in terms of what stands here.
#include <algorithm>
#include <new>
#include <string_view>

#include "legacy/handlers.hpp"
#include "legacy/platform/current.hpp"
#include "legacy/platform/tally.hpp"
#include "legacy/textures.hpp"

namespace glung::legacy {
namespace {

struct Rules {
  bool is_listed, is_legal_in_primitive, keeps_gathering;
};

// A caller's array of known length, and a list's copy of one.
template <class T>
struct Counted {
  const T* values;
  std::size_t count;

  operator const T*() const { return values; }
};

template <class T>
struct Kept {
  std::vector<T> values;

  operator const T*() const { return values.empty() ? nullptr : values.data(); }
};

template <class T>
auto counted(const T* values, std::int64_t count) {
  using Element = std::conditional_t<std::is_void_v<T>, std::byte, T>;
  return Counted<Element>{static_cast<const Element*>(values),
                          values == nullptr || count < 0 ? 0 : static_cast<std::size_t>(count)};
}

// A compressed image in a pixel buffer is only an offset, which is passed on as it is.
auto compressed(Context& c, const void* data, GLsizei size) {
  const bool is_buffered = driver::integer(GL_PIXEL_UNPACK_BUFFER_BINDING) != 0;
  if (is_buffered && c.recording)
    c.refuse("compiling a compressed image from a buffer into a list");
  return counted(data, is_buffered ? 0 : size);
}

template <class T>
const T& keep(Context&, const T& value) {
  return value;
}

template <class T>
Kept<T> keep(Context&, const Counted<T>& array) {
  return {{array.values, array.values + array.count}};
}

Pixels keep(Context& c, const Pixels& pixels) {
  return pixels.copy(c);
}

// A pixel map holds indices, or else colours.
template <class T>
std::vector<float> entries_of(GLenum map, GLsizei count, const T* values) {
  std::vector<float> entries(count < 0 || count > max_pixel_map ? 0 : count);
  std::transform(values, values + entries.size(), entries.begin(), [map](T value) {
    return map <= GL_PIXEL_MAP_S_TO_S ? static_cast<float>(value) : fraction(value);
  });
  return entries;
}

// As in Mesa, a unit that does not exist is no error between glBegin and glEnd.
int texcoord_of_unit(GLenum unit) {
  return attribute::texcoord(static_cast<int>((unit - GL_TEXTURE0) % unit_count));
}

// The handler is a value, so that commands of one type share their code.
template <Rules rules, class Handler, class... Args>
auto run(Handler handler, Context& c, const Args&... args) {
  using Result = decltype(handler(c, args...));
  if (!rules.is_legal_in_primitive && c.open_run) {
    c.raise(GL_INVALID_OPERATION);
    return Result();
  }
  if (!rules.keeps_gathering) c.flush();
  return handler(c, args...);
}

template <Rules rules, class Handler, class... Args>
auto perform(Handler handler, Context& c, const Args&... args) {
  if constexpr (rules.is_listed) {
    if (c.recording) {
      record(c, [handler, ... kept = keep(c, args)](Context& caller) {
        run<rules>(handler, caller, kept...);
      });
      if (!c.recording->executes) return;
    }
  }
  return run<rules>(handler, c, args...);
}

template <class Result, class... Args>
auto to_driver(Result (*command)(Args...)) {
  return [command](Context&, Args... args) { return command(args...); };
}

template <class Result>
Result refuse(Context& c, const char* command) {
  c.refuse(command);
  return Result();
}

template <class Result>
Result out_of_memory(Context& c) {
  c.raise(GL_OUT_OF_MEMORY);
  return Result();
}

// The whole of an export that only the driver has to act on, which most are.
template <Rules rules, class Result, class... Args>
[[gnu::noinline]] Result pass_on(Result (*command)(Args...), std::type_identity_t<Args>... args) {
  Context* const c = current();
  if (c == nullptr) return command(args...);
  try {
    return perform<rules>(to_driver(command), *c, args...);
  } catch (const std::bad_alloc&) {
    return out_of_memory<Result>(*c);
  }
}

}  // namespace

#include "exports.inc"

gl::Address own_command(std::string_view name) {
  struct Entry {
    const char* name;  // With a string_view, the table would be filled in at run time.
    gl::Address address;
  };
  static const Entry entries[] = {
#define NAME(command) {#command, reinterpret_cast<gl::Address>(command)},
#include "names.inc"
  };
  const Entry* const entry = std::ranges::lower_bound(
      entries, name, {}, [](const Entry& each) { return std::string_view(each.name); });
  return entry != std::end(entries) && entry->name == name ? entry->address : nullptr;
}

}  // namespace glung::legacy
