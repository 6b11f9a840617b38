#pragma once

#include "games/quake/trace/scene.hpp"
#include "workspace/format.hpp"

namespace formats::quake {

/// The starting state, from the files, the scenario's `setup` and `--set`. At least one body is traced.
Scene set_up_scene(const Job& job, std::span<const Input> inputs, const Scenario& scenario, Trace& trace);

/// Gives a SOLID_BSP entity that has a box but no model a brush of that shape.
void shape_as_brush(Body& body);

/// By its key, targetname or classname. The world is called nothing.
bool is_called(const Body& body, std::string_view pattern);

} // namespace formats::quake
