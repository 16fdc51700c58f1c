// What the vertex shader does, on the CPU: for the raster position and for the processor.
#pragma once

#include "legacy/context.hpp"
#include "matrix/transform.hpp"

namespace glung::legacy {

inline Float4 times(const Matrix4f& m, Float4 v) {
  return matrix::blend(m, v[0], v[1], v[2]) + matrix::column(m, 3) * v[3];
}

inline Vec3f xyz(Float4 v) {
  return {v[0], v[1], v[2]};
}

inline float dot4(Float4 a, Float4 b) {
  const Float4 terms = a * b;
  return terms[0] + terms[1] + terms[2] + terms[3];
}

// The columns that take a normal to eye space, GL_RESCALE_NORMAL included.
std::array<Float4, 3> normal_matrix(const Context& c);

struct Shaded {
  Float4 clip() const { return values[attribute::position]; }
  // The vertex that lies that share of the way to another.
  Shaded towards(const Shaded& other, float share) const;

  Attributes values;  // with the position in clip space, and the front's colours
  std::array<Float4, 2> back_colours;
  Float4 eye;
};

class VertexStage {
 public:
  explicit VertexStage(const Context& c);

  Shaded shade(const Attributes& vertex, std::array<Material, 2> materials) const;

 private:
  std::array<Float4, 2> light(const Material& material, Float4 eye, Vec3f normal) const;
  Float4 texcoord(int index, const Attributes& vertex, Float4 eye, Vec3f normal) const;

  const Context& c_;
  Matrix4f to_clip_;
  std::array<Float4, 3> normals_;
};

// The six planes of the view volume, and then the program's own.
class Clipper {
 public:
  explicit Clipper(const Context& c) : c_(c) {}

  // A bit for each plane that the vertex is not within.
  unsigned outside(const Shaded& vertex) const;
  // False if nothing is left.
  bool clip(Shaded& a, Shaded& b) const;
  void clip(std::vector<Shaded>& polygon, unsigned planes) const;

 private:
  float distance(const Shaded& vertex, int plane) const;

  const Context& c_;
};

// The viewport and the depth range.
struct Window {
  Window();

  // The w stays as it is.
  Float4 of(Float4 clip) const {
    const Float4 place = clip / clip[3] * scale + centre;
    return Float4{place[0], place[1], place[2], clip[3]};
  }

  Float4 scale, centre;
};

}  // namespace glung::legacy
