#pragma once

#include "base/io/sink.hpp"
#include "codecs/mesh/scene.hpp"

namespace formats::mesh {

/// Binary glTF 2.0. The palette is a texture of 256 x 1, so a face's index survives in its
/// texture coordinate. Nodes with several frames are animated, in steps.
void write_glb(const Scene& scene, float frames_per_second, Sink& out);

} // namespace formats::mesh
