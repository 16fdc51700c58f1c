// Each entry point and each callback passes through the chosen mutant.
#include <dlfcn.h>

#include <array>
#include <cstdlib>
#include <string_view>
#include <utility>

#include "mutant.hpp"
#include "tools/harness/opengl.hpp"

namespace glung::mutants {
namespace {

const Mutant* chosen = nullptr;

[[gnu::constructor]] void choose_by_environment() {
  const char* const name = std::getenv("GLU_MUTANT");
  if (name == nullptr) return;
  for (const Mutant& mutant : *all_mutants()) {
    if (mutant.name() == name) return choose_mutant(&mutant);
  }
  std::abort();
}

template <class Result, class... Arguments>
Result through(std::string_view site, Result (*real)(Arguments...), Arguments... arguments) {
  if (chosen == nullptr || chosen->site != site) return real(arguments...);
  const std::array<void*, sizeof...(Arguments)> places = {static_cast<void*>(&arguments)...};
  if constexpr (std::is_void_v<Result>) {
    chosen->change({places, nullptr, [&] { real(arguments...); }});
  } else {
    Result result{};
    chosen->change({places, static_cast<void*>(&result), [&] { result = real(arguments...); }});
    return result;
  }
}

// A program has one callback of each name here, since the cases use one object at a time.
struct Callback {
  GLenum name;
  const char* site;
  _GLUfuncptr relay;
  _GLUfuncptr programs = nullptr;
};
Callback* find_callback(GLenum name);

template <GLenum name, class... Arguments>
void relay(Arguments... arguments) {
  const Callback& callback = *find_callback(name);
  through(callback.site, reinterpret_cast<void (*)(Arguments...)>(callback.programs), arguments...);
}

// The plain callback, and its twin that takes data.
#define TWINS(name, site, ...)                                                              \
  {name, site, reinterpret_cast<_GLUfuncptr>(relay<name __VA_OPT__(, ) __VA_ARGS__>)}, {    \
    name##_DATA, site,                                                                      \
        reinterpret_cast<_GLUfuncptr>(relay<name##_DATA __VA_OPT__(, ) __VA_ARGS__, void*>) \
  }

Callback* find_callback(GLenum name) {
  static Callback callbacks[] = {
      TWINS(GLU_TESS_BEGIN, "tess begin", GLenum),
      TWINS(GLU_TESS_VERTEX, "tess vertex", void*),
      TWINS(GLU_TESS_END, "tess end", ),
      TWINS(GLU_TESS_ERROR, "tess error", GLenum),
      TWINS(GLU_TESS_EDGE_FLAG, "tess edge flag", GLboolean),
      TWINS(GLU_TESS_COMBINE, "tess combine", double*, void**, float*, void**),
      TWINS(GLU_NURBS_BEGIN, "nurbs begin", GLenum),
      TWINS(GLU_NURBS_VERTEX, "nurbs vertex", float*),
      TWINS(GLU_NURBS_NORMAL, "nurbs normal", float*),
      TWINS(GLU_NURBS_COLOR, "nurbs color", float*),
      TWINS(GLU_NURBS_TEXTURE_COORD, "nurbs texcoord", float*),
      TWINS(GLU_NURBS_END, "nurbs end", ),
  };
  for (Callback& callback : callbacks) {
    if (callback.name == name) return &callback;
  }
  return nullptr;
}

// GLU_ERROR is one name for the error callbacks of all three kinds of object.
template <class Object>
void stand_in(std::string_view site, Object* /*object*/, GLenum name, _GLUfuncptr& function) {
  Callback* const callback = find_callback(name);
  if (callback == nullptr || function == nullptr) return;
  if (name == GLU_ERROR) {
    callback->site = site == "gluTessCallback"    ? "tess error"
                     : site == "gluNurbsCallback" ? "nurbs error"
                                                  : "quadric error";
  }
  callback->programs = std::exchange(function, callback->relay);
}

template <const char* name, class Result, class... Arguments>
Result wrapper(Arguments... arguments) {
  static const auto real = reinterpret_cast<Result (*)(Arguments...)>(original(name));
  if constexpr (requires { stand_in(name, arguments...); }) stand_in(name, arguments...);
  return through(name, real, arguments...);
}

}  // namespace

void* original(const char* name) {
  static void* const library = dlopen(OUR_LIBRARY, RTLD_NOW);
  return dlsym(library, name);
}

}  // namespace glung::mutants

const std::vector<glung::mutants::Mutant>* all_mutants() {
  static const std::vector all = glung::mutants::make_mutants();
  return &all;
}

void choose_mutant(const glung::mutants::Mutant* mutant) {
  glung::mutants::chosen = mutant;
}

// An indirect function needs no list of parameters, and so can be defined from its name alone.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define GLU_ENTRY_POINT(name)                    \
  constexpr char name##_text[] = #name;          \
  extern "C" decltype(&name) resolve_##name() {  \
    return glung::mutants::wrapper<name##_text>; \
  }                                              \
  extern "C" decltype(name) name __attribute__((ifunc("resolve_" #name)));
// NOLINTEND(bugprone-macro-parentheses)
#include "entry_points.inc"
