#include "pipeline/shape_cache.hpp"

namespace glung::pipeline {
namespace {

// A driver spends about a page on each of a shape's buffers, however small.
constexpr std::size_t overhead = 8192;

}  // namespace

ShapeCache::Shape* ShapeCache::find(Key key) {
  if (!shapes_.empty() && shapes_.front().key == key) return &shapes_.front();
  const auto found = by_key_.find(key);
  if (found == by_key_.end()) return nullptr;
  shapes_.splice(shapes_.begin(), shapes_, found->second);
  return &shapes_.front();
}

bool ShapeCache::has_recurred(Key key) {
  if (drawn_once_.size() > limit_ / overhead) drawn_once_.clear();
  const auto [entry, is_new] = drawn_once_.insert(std::hash<Key>()(key));
  if (!is_new) drawn_once_.erase(entry);
  return !is_new;
}

ShapeCache::Shape* ShapeCache::add(Key key, const mesh::Mesh& mesh, const mesh::Vertex& last) {
  const std::size_t cost = mesh.bytes() + key.size() + overhead;
  if (cost > limit_) return nullptr;
  shrink_to(limit_ - cost);

  // The shape joins the list only once nothing more can throw.
  std::list<Shape> added(1);
  Shape& shape = added.front();
  shape.key = key;
  shape.cost = cost;
  shape.last = last;
  by_key_.emplace(shape.key, added.begin());
  shapes_.splice(shapes_.begin(), added);
  cost_ += cost;
  shape.buffer.upload(mesh, mesh.own, gl::MeshBuffer::Use::often);
  return &shape;
}

void ShapeCache::set_limit(std::size_t bytes) {
  limit_ = bytes;
  shrink_to(bytes);
}

void ShapeCache::shrink_to(std::size_t bytes) {
  while (cost_ > bytes) {
    cost_ -= shapes_.back().cost;
    by_key_.erase(shapes_.back().key);
    shapes_.pop_back();
  }
}

}  // namespace glung::pipeline
