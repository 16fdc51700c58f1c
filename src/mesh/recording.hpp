// A captured mesh, with all that it needs to be drawn as a display list would be.
#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "matrix/matrix.hpp"
#include "mesh/mesh.hpp"

namespace glung::mesh {

struct Recording {
  // The vertex as it is drawn while these values are current.
  Vertex vertex(Index index, const Vertex& current) const {
    Vertex result = mesh.vertices[index];
    copy_attributes(result, current, inherited[index]);
    return result;
  }

  // Passes the mesh to a sink with the calls of immediate mode. Of the sink's current values it
  // reads only those named by needed_values().
  template <class Sink>
  void replay(Sink& sink, const Vertex& current) const {
    Attributes overwritten;
    const auto send = [&](const Vertex& values, Attributes own) {
      const Attributes chosen = own | std::exchange(overwritten, own);
      if (chosen[attribute::normal]) sink.normal(values.normal);
      if (chosen[attribute::texcoord]) sink.texcoord(values.texcoord);
      if (chosen[attribute::colour]) sink.colour(values.colour);
    };
    mesh.for_each_list([&](Primitive primitive, const std::vector<Index>& indices) {
      if (indices.empty()) return;
      sink.begin(primitive);
      for (const Index index : indices) {
        const Vertex values = vertex(index, current);
        send(values, ~Attributes(inherited[index]));
        sink.vertex(values.position);
      }
      sink.end();
    });
    Vertex left = current;
    copy_attributes(left, last, sets);
    send(left, sets);
  }
  Attributes needed_values() const { return mesh.own & (mixed | ~sets); }

  Mesh mesh;                            // Its own attributes are those that any vertex has.
  std::vector<std::uint8_t> inherited;  // for each vertex, the Attributes that were not yet set
  Attributes mixed;                     // those that some vertices have, and some inherit

  // Drawing leaves these attributes with the last values, and multiplies the current matrix.
  Attributes sets;
  Vertex last;
  std::optional<Matrix4f> motion;
};

}  // namespace glung::mesh
