// The calls that capture geometry as meshes.
#include <atomic>
#include <cstdint>
#include <new>
#include <utility>

#include "gl/immediate.hpp"
#include "gl/state.hpp"
#include "pipeline/context.hpp"

using namespace glung;
using pipeline::Error;

namespace {

static_assert(sizeof(GLUXvertex) == sizeof(mesh::Vertex));

// Addresses come round again, so the cache knows a mesh by a serial number.
constinit std::atomic<std::uint64_t> meshes_made = 0;

struct CapturedMesh : GLUXmesh {
  explicit CapturedMesh(mesh::Recording captured) : GLUXmesh(), recording(std::move(captured)) {
    const mesh::Mesh& data = recording.mesh;
    vertices = reinterpret_cast<const GLUXvertex*>(data.vertices.data());
    triangles = data.triangles.data();
    lines = data.lines.data();
    points = data.points.data();
    vertexCount = data.vertices.size();
    triangleCount = data.triangles.size() / 3;
    lineCount = data.lines.size() / 2;
    pointCount = data.points.size();
  }

  mesh::Recording recording;
  std::uint64_t serial = ++meshes_made;
};

GLUXmesh* end_mesh(pipeline::Context& context) try {
  mesh::Recording captured;
  return context.end_capture(captured) ? new CapturedMesh(std::move(captured)) : nullptr;
} catch (const std::bad_alloc&) {
  context.raise(Error::out_of_memory);
  return nullptr;
}

void draw_on_fixed_pipeline(const mesh::Recording& recording) {
  const auto current_value = [&](std::size_t which, GLenum name) {
    std::array<float, 4> value = {};
    if (recording.needed_values()[which]) gl::get(name, value.data());
    return value;
  };
  const auto n = current_value(mesh::attribute::normal, GL_CURRENT_NORMAL);
  const auto t = current_value(mesh::attribute::texcoord, GL_CURRENT_TEXTURE_COORDS);
  gl::Immediate sink;
  recording.replay(sink, {.normal = {n[0], n[1], n[2]},
                          .texcoord = {t[0], t[1]},
                          .colour = current_value(mesh::attribute::colour, GL_CURRENT_COLOR)});
}

}  // namespace

GLboolean GLAPIENTRY gluxBeginMesh() {
  pipeline::Context*& context = pipeline::current();
  if (context != nullptr) return context->begin_capture();
  context = gluxCreateContext();
  if (context == nullptr) {
    pipeline::raise_without_context(Error::out_of_memory);
    return GL_FALSE;
  }
  context->is_for_one_mesh = true;
  return context->begin_capture();
}

GLUXmesh* GLAPIENTRY gluxEndMesh() {
  pipeline::Context* const context = pipeline::current();
  if (context == nullptr) {
    pipeline::raise_without_context(Error::invalid_operation);
    return nullptr;
  }
  GLUXmesh* const mesh = end_mesh(*context);
  if (context->is_for_one_mesh && !context->canvas.is_capturing()) gluxMakeCurrent(nullptr);
  return mesh;
}

void GLAPIENTRY gluxDrawMesh(const GLUXmesh* mesh) {
  if (mesh == nullptr) return;
  const auto& captured = static_cast<const CapturedMesh&>(*mesh);
  const mesh::Recording& recording = captured.recording;
  if (pipeline::Context* const context = pipeline::current()) {
    context->raise(context->canvas.draw_recording(captured.serial, recording));
  } else {
    draw_on_fixed_pipeline(recording);
  }
  if (recording.motion) gluxMultMatrixf(recording.motion->entries.data());
}

void GLAPIENTRY gluxDeleteMesh(GLUXmesh* mesh) {
  delete static_cast<CapturedMesh*>(mesh);
}
