// Vertices, and the primitives that join them.
#pragma once

#include "legacy/state.hpp"
#include "mesh/batch.hpp"

namespace glung::legacy {

using mesh::Assembly;
using mesh::Index;
using mesh::reduced;
using mesh::Run;

// glMaterial between two vertices: those before `vertex` were lit with these materials.
struct EarlierMaterials {
  std::size_t vertex;
  std::array<Material, 2> materials;
};

struct Geometry : mesh::Batch<attribute::count> {
  void clear() {
    Batch::clear();
    earlier_materials.clear();
  }

  std::vector<EarlierMaterials> earlier_materials;
};

}  // namespace glung::legacy
