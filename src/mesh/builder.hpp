#pragma once

#include <optional>
#include <vector>

#include "mesh/recording.hpp"

namespace glung::mesh {

// A sink with the calls of immediate mode, which makes an indexed mesh of them. It can store equal
// vertices once, and drops the triangles that this leaves with two corners.
class Builder {
 public:
  // Past either, the builder throws std::bad_alloc.
  static constexpr std::size_t max_vertices = std::size_t{1} << 24;
  static constexpr std::size_t max_indices = std::size_t{1} << 27;

  // Merging takes longer than drawing, so a mesh that is drawn only once is spared it, unless it
  // grows large.
  enum class Lifetime { one_draw, lasting };

  void normal(Vec3f direction) { set(attribute::normal, current.normal, direction); }
  void texcoord(Vec2f place) { set(attribute::texcoord, current.texcoord, place); }
  void colour(const Colour& rgba) { set(attribute::colour, current.colour, rgba); }

  // Throws at once if so many more vertices would pass the limit.
  void require_room(std::size_t vertices) const;

  void begin(Primitive primitive);
  void vertex(Vec3f position) { add_vertex(position.x, position.y, position.z); }
  void end();
  // Ends a triangle fan or a quad strip as the edges of its faces.
  void end_as_outline();

  // Adds what a recording would draw, apart from its motion.
  void add(const Recording& recording);

  // In a lasting mesh, transforms the vertices that follow.
  void place(const Matrix4f& matrix);

  const Mesh& mesh() const { return mesh_; }

  // Starts a new mesh, in the memory of the last if that was small.
  void start(Lifetime lifetime);
  // Hands a lasting mesh over, and keeps no memory.
  Recording take();

  // The attributes of the next vertex. They carry over from mesh to mesh.
  Vertex current;
  // Those that have not been set since start().
  Attributes inherited;

 private:
  struct Placement {
    Matrix4f matrix;
    std::optional<std::array<Vec3f, 3>> normal_matrix;  // by columns, unless it is the identity
  };

  template <class Value>
  void set(std::size_t which, Value& member, const Value& value) {
    member = value;
    mesh_.own[which] = true;
    inherited[which] = false;
  }

  void add_vertex(float x, float y, float z);
  Index merge_placed(Vec3f position, const Placement& placement);
  Index append(const Vertex& vertex);
  Index merge(const Vertex& vertex, Attributes its_inherited);
  Index& slot_of(const Vertex& vertex, std::uint8_t its_inherited);
  void grow_table();
  void check_size() const;
  void add_line(std::size_t a, std::size_t b);
  void add_faces();

  Mesh mesh_;
  std::size_t unmerged_ = 0;             // so many vertices are stored as they come
  std::vector<std::uint8_t> inherited_;  // by each of the others, as in a Recording
  std::optional<Placement> placement_;
  // Open addressing, at most a quarter full. A slot holds a vertex's index plus one, or 0.
  std::vector<Index> table_;
  Primitive primitive_ = Primitive::points;
  std::vector<Index> run_;
};

}  // namespace glung::mesh
