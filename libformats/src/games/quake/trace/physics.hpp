#pragma once

#include "games/quake/trace/scene.hpp"

namespace formats::quake {

/// A call that the engine makes into game code, or a landing.
struct Happening {
    const Body* body;
    std::string_view what;
    const Body* other = nullptr;
};

/// Runs one server frame and advances the clock. Throws a Fatal where the engine would stop.
void run_frame(Scene& scene, float frame_time, std::vector<Happening>& happenings);

} // namespace formats::quake
