// Geometry takes one of two ways. Usually the driver runs a shader made from the state. What a
// shader cannot do on every core and ES context goes through the processor first: selection,
// feedback, unfilled polygons, stippled and very wide lines, and materials that change between
// vertices.
#pragma once

#include "legacy/context.hpp"

namespace glung::legacy {

// A display list's geometry, with its copy in the driver's buffers.
class StoredGeometry {
 public:
  StoredGeometry(Context& c, Geometry geometry);
  ~StoredGeometry();
  StoredGeometry(const StoredGeometry&) = delete;
  StoredGeometry& operator=(const StoredGeometry&) = delete;

  const Geometry geometry;
  Uploaded uploaded;

 private:
  std::shared_ptr<SharedObjects::Litter> litter_;
};

void draw(Context& c, Geometry& batch, Space space);
void draw(Context& c, const StoredGeometry& stored);

// Whether the state rules out the driver's way for every kind of primitive that it affects.
bool needs_processor(const Context& c);
// Transforms, lights and clips, and then draws, selects or feeds back.
void process(Context& c, const Geometry& geometry);

void note_hit(Context& c, float depth);
void feed_back(Context& c, float value);
// The position is in window coordinates.
void feed_back(Context& c, const Attributes& vertex);

}  // namespace glung::legacy
