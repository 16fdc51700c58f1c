#pragma once

#include <cstddef>
#include <list>
#include <string>
#include <string_view>
#include <unordered_map>

#include "gl/mesh_buffer.hpp"

namespace glung::glux {

// The buffers of the shapes drawn last, within a limit. A key is any bytes that decide the mesh.
class ShapeCache {
 public:
  struct Shape {
    std::string key;
    std::size_t cost;
    mesh::Vertex last;  // the attributes that drawing it leaves current
    gl::MeshBuffer buffer;
  };

  // Null if the shape is not held.
  Shape* find(std::string_view key);

  // Uploads a shape that is not yet held. Null if it alone would pass the limit.
  Shape* add(std::string_view key, const mesh::Mesh& mesh, const mesh::Vertex& last);

  void set_limit(std::size_t bytes);

 private:
  void shrink_to(std::size_t bytes);

  std::list<Shape> shapes_;  // the latest first
  std::unordered_map<std::string_view, std::list<Shape>::iterator> by_key_;
  std::size_t cost_ = 0;
  std::size_t limit_ = std::size_t{32} << 20;
};

}  // namespace glung::glux
