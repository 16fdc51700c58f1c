#pragma once

#include <cstddef>
#include <list>
#include <string>
#include <unordered_map>
#include <unordered_set>

#include "gl/mesh_buffer.hpp"
#include "pipeline/key.hpp"

namespace glung::pipeline {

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
  Shape* find(Key key);

  // Notes a shape that is not held, and returns whether it has been drawn lately. Many never come
  // again, such as a sphere that grows, and are not worth their buffers.
  bool has_recurred(Key key);

  // Uploads a shape that is not yet held. Null if it alone would pass the limit.
  Shape* add(Key key, const mesh::Mesh& mesh, const mesh::Vertex& last);

  void set_limit(std::size_t bytes);

 private:
  void shrink_to(std::size_t bytes);

  std::list<Shape> shapes_;  // the latest first
  std::unordered_map<Key, std::list<Shape>::iterator> by_key_;
  std::unordered_set<std::size_t> drawn_once_;  // the hashes of their keys
  std::size_t cost_ = 0;
  std::size_t limit_ = std::size_t{32} << 20;
};

}  // namespace glung::pipeline
