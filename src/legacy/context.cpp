#include "legacy/context.hpp"

#include <cstdio>
#include <cstdlib>

#include "legacy/draw/draw.hpp"
#include "legacy/platform/current.hpp"
#include "legacy/textures.hpp"

namespace glung::legacy {
namespace {

// A software driver allocates megabytes in small blocks for each frame. glibc may hand them back to
// the system after each, which doubles the frame's time, until it has once freed a large block (see
// M_MMAP_THRESHOLD in mallopt(3)). The driver's own fixed pipeline happens to free one.
void keep_heap_between_frames() {
  void* volatile block = std::malloc(std::size_t{8} << 20);
  std::free(block);
}

}  // namespace

Context::Context(bool on_es, std::shared_ptr<SharedObjects> objects)
    : is_es(on_es), shared(std::move(objects)), renderer(on_es) {
  keep_heap_between_frames();
  polygon_stipple.fill(~0U);
  pixel_maps.fill({0});
  for (auto& of_dimension : maps) {
    for (int kind = 0; kind < Map::kind_count; ++kind) {
      const Float4 normal = initial_attributes[attribute::normal];
      of_dimension[kind].points.push_back(kind == Map::normal  ? normal
                                          : kind <= Map::index ? white
                                                               : origin);
    }
  }
  for (int target = 0; target < Texture::target_count; ++target) {
    default_textures[target] = std::make_shared<Texture>();
    give_target(*default_textures[target], texture_targets[target]);
  }
  for (Unit& each : units) each.bound = default_textures;
  if (is_es) bind_default_textures(*this);

  const auto [x, y, width, height] = driver::integers<4>(GL_VIEWPORT);
  window = {x + width, y + height};
  vertex_array = driver::integer(GL_VERTEX_ARRAY_BINDING);
  if (!is_es) driver::GenVertexArrays(1, &default_vertex_array);
  if (vertex_array == 0) driver::BindVertexArray(default_vertex_array);
}

void Context::refuse(const char* feature) {
  static std::mutex mutex;
  static auto& named = *new std::set<std::string_view>;  // Programs call GL from destructors.
  raise(GL_INVALID_OPERATION);
  const std::lock_guard lock(mutex);
  if (named.insert(feature).second) {
    std::fprintf(stderr, "libglux-legacy: %s is not supported on a core or ES context\n", feature);
  }
}

void Context::end_primitive() {
  if (!sees_frames_end || has_unseen_commands || batch.is_worth_a_draw()) flush();
}

const Texture* Context::applied_texture(int index) const {
  for (int target = Texture::target_count - 1; target >= 0; --target) {
    const Texture& texture = *units[index].bound[target];
    if (on.units[index].targets[target]) return texture.is_complete ? &texture : nullptr;
  }
  return nullptr;
}

void Context::draw_batch() {
  try {
    draw(*this, batch, batch_space);
  } catch (const std::bad_alloc&) {
    raise(GL_OUT_OF_MEMORY);
  }
  batch.clear();
}

}  // namespace glung::legacy
