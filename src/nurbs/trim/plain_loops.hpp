// Most trims are loops that lie apart and nest as they should. Seeing that takes a small part of
// the time that the tessellator would take to hand the same loops back.
#pragma once

#include "nurbs/trim/snap.hpp"

namespace glung::nurbs {

// True only if no loop touches itself or another, and they wind once round what they keep and not
// at all round the rest. Loops that turn very often are not looked into, and give false.
bool are_plain(const Polygons& loops);

}  // namespace glung::nurbs
