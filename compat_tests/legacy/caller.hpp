// Makes random GL calls, and writes down what comes of them. A seed gives the same calls on every
// context.
#pragma once

#include <sstream>
#include <tuple>
#include <type_traits>

#include "legacy/window.hpp"
#include "tools/harness/random.hpp"

namespace glung::test {

// A call, with its error and its results.
struct Entry {
  std::string call;
  std::vector<double> results = {};
};

using Log = std::vector<Entry>;

// The list that is being compiled, or 0.
int open_list();

class Caller {
 public:
  // `bad_share` is the chance that an argument is one which GL may refuse.
  Caller(std::uint64_t seed, double bad_share) : random(seed), bad_share_(bad_share) {}

  // Each makes a call or two of its kind.
  void set_attribute();
  void set_material();
  void set_lighting();
  void set_matrix();
  void set_switch();
  void set_texturing();
  void set_texture_image();
  void set_rasterising();
  void set_pixel_state();
  void set_evaluator();
  void set_array();
  void use_attribute_stack();
  void use_list();
  void use_name_stack();
  // One of all those.
  void set_anything();

  void query_everything();

  // Braces around the arguments fix the order in which they are drawn.
  template <class Result, class... Parameters>
  void call(const char* name, Result (*function)(Parameters...),
            const std::type_identity_t<std::tuple<Parameters...>>& arguments) {
    std::ostringstream text;
    text << name;
    std::apply([&](auto... each) { (describe(text, each), ...); }, arguments);
    log.push_back({text.str()});
    if constexpr (std::is_void_v<Result>) {
      std::apply(function, arguments);
    } else {
      log.back().results.push_back(std::apply(function, arguments));
    }
    if (!is_in_primitive) log.back().results.push_back(glGetError());
  }

  GLenum name(std::initializer_list<GLenum> names) {
    return is_bad() ? 0x7777 : random.pick(names);
  }
  GLenum name_from(GLenum first, int count) {
    return is_bad() ? 0x7777 : first + random.integer(0, count - 1);
  }
  int integer(int low, int high) { return is_bad() ? -1 : random.integer(low, high); }
  float real(double low = -1, double high = 1) {
    return static_cast<float>(random.real(low, high));
  }
  float size(double most) { return is_bad() ? -1 : real(0.1, most); }
  // These last until the next of their type.
  template <class T = GLfloat>
  const T* numbers(double low = -1, double high = 1) {
    static thread_local std::array<T, 256> values;
    for (T& value : values) value = static_cast<T>(random.real(low, high));
    return values.data();
  }

  harness::Random random;
  Log log;
  // glGetError is itself an error there.
  bool is_in_primitive = false;

 private:
  bool is_bad() { return random.chance(bad_share_); }

  template <class T>
  static void describe(std::ostream& text, T value) {
    if constexpr (std::is_same_v<T, GLenum>) {
      text << " 0x" << std::hex << value << std::dec;
    } else if constexpr (std::is_arithmetic_v<T>) {
      text << ' ' << +value;
    }
  }

  // Notes what function(arguments..., out) writes.
  template <class T, class Function, class... Arguments>
  void query(const char* name, Function function, Arguments... arguments);
  void query_state();
  void query_units();

  double bad_share_;
  // One for all pushes: after an inner pop, Mesa forgets changes to groups that it did not save.
  // It also pops the lights' switches only with GL_LIGHTING_BIT.
  GLbitfield attribute_mask_ =
      random.chance(0.3) ? GL_ALL_ATTRIB_BITS : random.integer(0, 0xfffff) | GL_LIGHTING_BIT;
};

#define CALL(function, ...) call(#function, function, {__VA_ARGS__})

}  // namespace glung::test
