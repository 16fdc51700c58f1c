// The calls that capture geometry as meshes.
#include <atomic>
#include <cstdint>
#include <new>
#include <utility>

#include "gl/immediate.hpp"
#include "pipeline/context.hpp"

using namespace glung;
using pipeline::Error;

namespace {

static_assert(sizeof(GLUXvertex) == sizeof(mesh::Vertex));

// Addresses come round again, so the cache knows a mesh by a serial number.
constinit std::atomic<std::uint64_t> meshes_made = 0;

struct CapturedMesh : GLUXmesh {
  explicit CapturedMesh(mesh::Mesh captured) : GLUXmesh(), data(std::move(captured)) {
    vertices = reinterpret_cast<const GLUXvertex*>(data.vertices.data());
    triangles = data.triangles.data();
    lines = data.lines.data();
    points = data.points.data();
    vertexCount = data.vertices.size();
    triangleCount = data.triangles.size() / 3;
    lineCount = data.lines.size() / 2;
    pointCount = data.points.size();
  }

  mesh::Mesh data;
  std::uint64_t serial = ++meshes_made;
};

}  // namespace

GLboolean GLAPIENTRY gluxBeginMesh() {
  pipeline::Context* const context = pipeline::current();
  if (context == nullptr) return GL_FALSE;
  const Error error = context->canvas.begin_capture();
  context->raise(error);
  return error == Error::none;
}

GLUXmesh* GLAPIENTRY gluxEndMesh() {
  pipeline::Context* const context = pipeline::current();
  if (context == nullptr) return nullptr;
  mesh::Mesh captured;
  Error error = context->canvas.end_capture(captured);
  try {
    if (error == Error::none) return new CapturedMesh(std::move(captured));
  } catch (const std::bad_alloc&) {
    error = Error::out_of_memory;
  }
  context->raise(error);
  return nullptr;
}

void GLAPIENTRY gluxDrawMesh(const GLUXmesh* mesh) {
  if (mesh == nullptr) return;
  const auto& captured = static_cast<const CapturedMesh&>(*mesh);
  if (pipeline::Context* const context = pipeline::current()) {
    const auto key = pipeline::key_of(pipeline::kind_of<CapturedMesh>, captured.serial);
    return context->raise(context->canvas.draw_mesh(key, captured.data));
  }
  gl::Immediate sink;
  mesh::replay(captured.data, sink);
}

void GLAPIENTRY gluxDeleteMesh(GLUXmesh* mesh) {
  delete static_cast<CapturedMesh*>(mesh);
}
