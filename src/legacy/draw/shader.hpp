// The shaders that stand for the fixed pipeline.
//
// One walk over the state lists the lines of GLSL that it calls for, and the numbers that those
// read. The lines are string literals, so their addresses identify a program, and no text is put
// together unless the program is new.
#pragma once

#include <string>
#include <vector>

#include "legacy/geometry.hpp"

namespace glung::legacy {

struct Context;

// What the positions of some geometry are in.
enum class Space {
  object,
  clip,        // from the processor: lit, and clipped
  clip_lines,  // the same, but its triangles stand for wide lines
  window,      // fragments at the raster position
};

enum class Fragments { shaded, plain };

struct Pass {
  Space space;
  Primitive primitive = Primitive::triangles;
  // For an image: its colours take the place of the primary one.
  std::optional<Fragments> image = std::nullopt;
  float window_side = 0;  // of the square viewport in which fragments are drawn
};

// Our own shaders leave the lower locations, with their current values, to the program.
inline constexpr int first_location = 7;

struct Shader {
  // In the text, $ stands for the number and # for the place of the line's first uniform.
  struct Line {
    const char* text;
    int number, uniform;

    friend bool operator==(const Line&, const Line&) = default;
  };

  struct Stage {
    void add(const char* text, int number = 0) { lines.push_back({text, number, 0}); }
    void add(const char* text, int number, std::initializer_list<Float4> values) {
      lines.push_back({text, number, static_cast<int>(uniforms.size())});
      uniforms.insert(uniforms.end(), values);
    }

    std::vector<Line> lines;
    std::vector<Float4> uniforms;
  };

  void describe(const Context& c, const Pass& pass);
  std::string source(GLenum stage, const Context& c) const;

  // `interface` declares the varyings and the samplers.
  Stage interface, vertex, fragment;
  unsigned attributes = 0;
};

}  // namespace glung::legacy
